"""Reads a check's results back for scoring: Yueni's own, or a table of `id` and `supported`."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from yueni.contracts.read_options import ReadOptions
from yueni.errors import InvalidInput
from yueni.formats.answer_rows import Bounds, read_spans
from yueni.formats.cells import unescape_cell
from yueni.formats.decoding import TextFile
from yueni.formats.delimited import DelimitedFile
from yueni.formats.own_table import refuse_as_run
from yueni.formats.records import Names, Record, as_text, key
from yueni.formats.refusals import listed, refusal, shown
from yueni.formats.runs import read_share
from yueni.formats.sources import open_records
from yueni.formats.spelling import label_key, support_meanings
from yueni.labels import ENTAILMENT

_MEANINGS = support_meanings()


class AnswerPrediction(NamedTuple):
    supported: bool
    score: float | None = None
    # Its weakest claim's probability of entailment, which is what a threshold is set against.
    weakest: float | None = None
    spans: list[Bounds] | None = None


# By id. None stands for an answer that could not be checked.
AnswerRun = dict[str, AnswerPrediction | None]


def read_answer_run(path: Path, name: str) -> AnswerRun:
    records = open_records(TextFile(path, name), ReadOptions(), _is_result)
    refuse_as_run(records, name)

    def id_of(record: Record) -> str:
        if not _is_result(record.names):
            message = f"a result needs `id` and `supported`, and has {listed(list(record.names))}."
            raise refusal("invalid_run", name, record.line, message)
        id = as_text(_fields(record).get("id")).strip()
        return unescape_cell(id) if isinstance(records, DelimitedFile) else id

    run: AnswerRun = {}
    for id, group in groupby(records, id_of):
        first, *rest = group
        # Only a table of claims has several rows for an answer.
        if id in run or (rest and "claim" not in first.names):
            line = (first if id in run else rest[0]).line
            raise refusal("duplicate_id", name, line, f"the id {shown(id)} was already answered.")
        run[id] = _prediction([_fields(each) for each in (first, *rest)], name, first.line)
    if not run:
        raise InvalidInput("invalid_run", f"{name} holds no results.")
    return run


def predict(result: Mapping[str, Any], name: str = "", line: int = 0) -> AnswerPrediction:
    """From a `CheckResult` as JSON. `name` and `line` place it for messages."""
    claims = result["claims"]
    chances = [(claim.get("probabilities") or {}).get(ENTAILMENT) for claim in claims]
    has_spans = all("spans" in claim for claim in claims)
    spans = read_spans([span for claim in claims for span in claim["spans"]]) if has_spans else None
    return _with_claims(result["supported"], result.get("score"), chances, spans, name, line)


def _is_result(names: Names) -> bool:
    keys = set(map(key, names))
    return "id" in keys and not keys.isdisjoint(("supported", "error"))


def _fields(record: Record) -> dict[str, Any]:
    return {key(name): value for name, value in zip(record.names, record.values, strict=False)}


def _prediction(rows: list[dict[str, Any]], name: str, line: int) -> AnswerPrediction | None:
    first = rows[0]
    written = as_text(first.get("supported"))
    if label_key(written) not in _MEANINGS:
        raise refusal("invalid_run", name, line, f"{shown(written)} is neither true nor false.")
    supported = _MEANINGS[label_key(written)]
    if supported is None or first.get("error"):
        return None
    if isinstance(first.get("claims"), list):
        try:
            return predict(first | {"supported": supported}, name, line)
        except (AttributeError, TypeError):
            raise refusal(
                "invalid_run", name, line, "`claims` is not as Yueni writes it."
            ) from None
    chances = [row.get("probabilityentailment") for row in rows]
    spans = None
    if "spanoffsets" in first:
        spans = [span for row in rows for span in read_spans(row.get("spanoffsets")) or ()]
    elif "claim" not in first:
        spans = read_spans(first.get("spans"))
    prediction = _with_claims(supported, first.get("score"), chances, spans, name, line)
    return prediction if "probabilityentailment" in first else prediction._replace(weakest=None)


def _with_claims(
    supported: bool,
    score: object,
    chances: Iterable[object],
    spans: list[Bounds] | None,
    name: str,
    line: int,
) -> AnswerPrediction:
    shares = [share for each in chances if (share := read_share(each, name, line)) is not None]
    probability = read_share(score, name, line)
    # An answer that claims nothing passes any threshold, but a rule system has none to pass.
    weakest = min(shares, default=None if probability is None else float(supported))
    return AnswerPrediction(supported, probability, weakest, spans)
