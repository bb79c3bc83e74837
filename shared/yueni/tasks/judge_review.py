"""Judged pairs with their gold labels and verdicts in one scheme, as scoring sees them."""

from collections.abc import Iterator, Sequence

from yueni.formats.own_table import pair_cells, pair_columns, write_own_table
from yueni.formats.pairs import FilePair, Layout
from yueni.formats.predictions import Prediction
from yueni.formats.spelling import label_key
from yueni.formats.writing import Done
from yueni.labels import Scheme, coarsen
from yueni.tasks.review import Row, RowResult
from yueni.verdicts import Unjudged, Verdict


def pair_row(pair: FilePair, results: Sequence[Verdict | Unjudged], scheme: Scheme | None) -> Row:
    gold = coarsen(pair.label, scheme) if pair.label and scheme else pair.label
    return Row(
        id=pair.id,
        line=pair.line,
        texts={"premise": pair.premise, "hypothesis": pair.hypothesis},
        gold=gold,
        results=[_result(each, gold, scheme) for each in results],
    )


def own_table(format: str, layout: Layout, scheme: Scheme | None, done: Done) -> Iterator[bytes]:
    own = pair_columns(layout)
    scored = ("gold", "correct") if layout.is_labelled else ()
    added = ("label", "confidence", *scored, "error")

    def cells(pair: FilePair, verdict: Verdict | Unjudged) -> list[object]:
        row = pair_row(pair, [verdict], scheme)
        [result] = row.results
        values = vars(result) | {"confidence": result.score, "gold": row.gold}
        return [*pair_cells(layout, own, pair), *map(values.get, added)]

    return write_own_table(format, own, added, (cells(*each) for each in done))


def _result(verdict: Verdict | Unjudged, gold: str | None, scheme: Scheme | None) -> RowResult:
    if isinstance(verdict, Unjudged):
        return RowResult(error=verdict.error.message)
    said = Prediction.of(verdict).coarsened(scheme)
    correct = None if gold is None else label_key(gold) == label_key(said.label or "")
    return RowResult(label=said.label, score=said.confidence, correct=correct)
