"""Checked answers, a row each, with their gold labels."""

from collections.abc import Iterator, Sequence

from yueni.check.answer_files import FileAnswer
from yueni.check.results import CheckResult
from yueni.formats.own_table import write_own_table
from yueni.labels import CONTRADICTION, NEUTRAL
from yueni.scoring.answers import SUPPORTED, UNSUPPORTED
from yueni.tasks.check_export import Checked
from yueni.tasks.review import Row, RowResult
from yueni.verdicts import Unjudged

OUTCOMES = [SUPPORTED, UNSUPPORTED, "no_claims"]


def answer_row(answer: FileAnswer, results: Sequence[CheckResult | Unjudged]) -> Row:
    asked = {"question": answer.question} if answer.question else {}
    return Row(
        id=answer.id,
        line=answer.line,
        texts=asked | {"answer": answer.answer},
        gold={True: SUPPORTED, False: UNSUPPORTED, None: None}[answer.gold],
        results=[_result(each, answer.gold) for each in results],
    )


def own_table(
    format: str,
    columns: Sequence[str],
    id_column: tuple[int, str] | None,
    is_labelled: bool,
    done: Checked,
) -> Iterator[bytes]:
    # A job that version 0.1.0 stored lists no columns.
    own = list(columns or ("id", "answer"))
    if id_column:
        own.insert(*id_column)
    scored = ("gold", "correct") if is_labelled else ()
    added = ("outcome", "score", "flagged_claims", "flagged_words", *scored, "error")

    def line(answer: FileAnswer, checked: CheckResult | Unjudged) -> list[object]:
        row = answer_row(answer, [checked])
        [result] = row.results
        flagged = [each for each in result.claims or () if each.label in (NEUTRAL, CONTRADICTION)]
        values = vars(result) | {
            "outcome": result.label,
            "flagged_claims": "\n".join(claim.text for claim in flagged),
            "flagged_words": " | ".join(span.text for claim in flagged for span in claim.spans),
            "gold": row.gold,
        }
        given = {id_column[1] if id_column else "id": answer.id, "answer": answer.answer}
        cells = given | answer.extra
        return [*map(cells.get, own), *map(values.get, added)]

    return write_own_table(format, own, added, (line(*each) for each in done))


def _result(checked: CheckResult | Unjudged, gold: bool | None) -> RowResult:
    if isinstance(checked, Unjudged):
        return RowResult(error=checked.error.message)
    correct = None if gold is None else gold == checked.supported
    return RowResult(
        label=checked.outcome, score=checked.score, correct=correct, claims=checked.claims
    )
