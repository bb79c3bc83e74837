"""Writes checked answers beside all that the user's file said of them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from pydantic_core import to_json

from yueni.check.answer_files import FileAnswer
from yueni.check.results import CheckedClaim, CheckResult
from yueni.formats.records import Names, key
from yueni.formats.writing import carry
from yueni.labels import ENTAILMENT
from yueni.verdicts import Unjudged

Checked = Iterable[tuple[FileAnswer, CheckResult | Unjudged]]

_COLUMNS = (
    *("id", "supported", "claim", "label", "probability", "documents", "evidence", "error"),
    *("outcome", "score", "spans", "span_offsets", "probability_entailment", "citations"),
    *("gold", "signature"),
)
_TABLE_KEYS = frozenset(map(key, (*_COLUMNS, "claims")))
_JSON_KEYS = frozenset(
    map(key, (*CheckResult.model_fields, "id", "outcome", "error", "gold", "label", "spans"))
)
# Past this, a user's cell is not repeated for each claim, or a table would dwarf its input.
_REPEATED_CHARACTERS = 1_000


def json_lines(columns: Sequence[str], done: Checked) -> Iterator[bytes]:
    known = _carried(tuple(columns), _JSON_KEYS)
    for row, result in done:
        # A job that version 0.1.0 stored lists no columns.
        names = known or _carried(tuple(row.extra), _JSON_KEYS)
        carried = {names[name]: value for name, value in row.extra.items()}
        gold = {} if row.gold is None else {"gold": row.gold}
        yield to_json({"id": row.id, **result.model_dump(), **gold, **carried}) + b"\n"


def claim_table(columns: Sequence[str], done: Checked) -> Iterator[Sequence[object]]:
    """A row for each claim, and one for an answer that has none."""
    yield (*_COLUMNS, *_carried(tuple(columns), _TABLE_KEYS).values())
    for row, result in done:
        own: dict[str, object] = {"id": row.id, "gold": row.gold}
        claims = []
        if isinstance(result, Unjudged):
            own["error"] = result.error.message
        else:
            own |= result.model_dump(include={"supported", "outcome", "score", "signature"})
            claims = [_claim_cells(claim) for claim in result.claims]
        carried = [row.extra.get(name) for name in columns]
        repeated = [each if len(str(each)) <= _REPEATED_CHARACTERS else None for each in carried]
        for number, cells in enumerate(claims or [{}]):
            yield (*map((own | cells).get, _COLUMNS), *(repeated if number else carried))


def _claim_cells(claim: CheckedClaim) -> dict[str, object]:
    probabilities = claim.probabilities or {}
    evidence = [each for each in claim.evidence if not each.contradicts]
    return {
        "claim": claim.text,
        "label": claim.label,
        "probability": probabilities.get(claim.label),
        "probability_entailment": probabilities.get(ENTAILMENT),
        "documents": ", ".join(dict.fromkeys(each.document for each in evidence)),
        "evidence": " ".join(each.text for each in evidence),
        "spans": " | ".join(span.text for span in claim.spans),
        "span_offsets": [[span.start, span.end] for span in claim.spans] or None,
        "citations": [each.model_dump() for each in claim.citations] or None,
    }


@lru_cache(maxsize=64)
def _carried(columns: Names, reserved: frozenset[str]) -> dict[str, str]:
    return carry(columns, reserved.__contains__)
