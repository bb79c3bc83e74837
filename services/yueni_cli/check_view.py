"""Shows each claim with its label, and under it the evidence."""

from collections import Counter

from rich.text import Text

from yueni.check.results import NO_CLAIM, CheckResult
from yueni.contracts.documents import Document
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from yueni_cli.excerpts import Locator, one_line
from yueni_cli.output import console

_MARKS = {
    ENTAILMENT: ("supported", "green"),
    CONTRADICTION: ("contradicted", "bold red"),
    NEUTRAL: ("unsupported", "yellow"),
    NO_CLAIM: ("no claim", "dim"),
}
_MARGIN = 19


def show_check(result: CheckResult, documents: list[Document]) -> None:
    out, locate = console(), Locator(documents)
    for claim in result.claims:
        word, style = _MARKS[claim.label]
        probability = f" {claim.probabilities[claim.label]:.2f}" if claim.probabilities else ""
        mark = f"{word}{probability}".ljust(_MARGIN)
        out.print(Text.assemble((mark, style), one_line(claim.text)), soft_wrap=True)
        for span in claim.spans:
            if span.text != claim.text:
                margin = "words:  ".rjust(_MARGIN)
                words = (one_line(span.text), _MARKS[span.label][1])
                out.print(Text.assemble((margin, "dim"), words), soft_wrap=True)
        for each in claim.evidence:
            margin = ("closest:  " if claim.label == NEUTRAL else "").rjust(_MARGIN)
            place = (f"{locate(each.document, each.start)}: ", "cyan")
            line = Text.assemble((margin, "dim"), place, (one_line(each.text), "dim"))
            out.print(line, soft_wrap=True)
    counts = Counter(claim.label for claim in result.claims if claim.label != NO_CLAIM)
    tally = ", ".join(f"{counts[label]} {_MARKS[label][0]}" for label in _MARKS if counts[label])
    if not tally:
        out.print("\nNo claims, so nothing was checked")
        return
    score = "" if result.score is None else f"; score {result.score:.2f}"
    out.print(f"\n{tally}{score}", style="green" if result.supported else "bold red")
