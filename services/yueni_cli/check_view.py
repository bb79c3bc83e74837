"""Shows each claim with its label, and under it the evidence."""

from collections import Counter
from collections.abc import Iterator

from rich.text import Text

from yueni.check.results import NO_CLAIM, CheckedClaim, CheckResult, EachResult
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from yueni_cli.excerpts import Locator, one_line
from yueni_cli.output import console, table

_MARKS = {
    ENTAILMENT: ("supported", "green"),
    CONTRADICTION: ("contradicted", "bold red"),
    NEUTRAL: ("unsupported", "yellow"),
    NO_CLAIM: ("no claim", "dim"),
}
_MARGIN = 19


def show_check(result: CheckResult, locate: Locator) -> None:
    out = console()
    for claim in result.claims:
        out.print(_headline(claim, one_line(claim.text)), soft_wrap=True)
        for line in _details(claim, locate):
            out.print(line, soft_wrap=True)
    counts = Counter(claim.label for claim in result.claims if claim.label != NO_CLAIM)
    tally = ", ".join(f"{counts[label]} {_MARKS[label][0]}" for label in _MARKS if counts[label])
    if not tally:
        out.print("\nNo claims, so nothing was checked")
        return
    score = "" if result.score is None else f"; score {result.score:.2f}"
    out.print(f"\n{tally}{score}", style="green" if result.supported else "bold red")


def show_each(result: EachResult, locate: Locator) -> None:
    """The evidence for each statement, and then one table of statements by documents."""
    out = console()
    names = [one_line(each.document) for each in result.documents]
    by_statement = zip(*(each.claims for each in result.documents), strict=True)
    statements = [row for row in by_statement if any(claim.label != NO_CLAIM for claim in row)]
    if not statements:
        out.print("No claims, so nothing was checked")
        return
    for number, claims in enumerate(statements, 1):
        out.print(f"{number}. {one_line(claims[0].text)}", style="bold", soft_wrap=True)
        for name, claim in zip(names, claims, strict=True):
            for line in _headline(claim, name), *_details(claim, locate):
                out.print(line, soft_wrap=True)
        out.print()
    # The longer side goes down the page.
    if len(names) <= len(statements):
        summary = table("Statement", *names)
        rows = [(f"{n}. {one_line(row[0].text)}", row) for n, row in enumerate(statements, 1)]
    else:
        summary = table("Document", *(str(n + 1) for n in range(len(statements))))
        rows = list(zip(names, zip(*statements, strict=True), strict=True))
    for name, claims in rows:
        summary.add_row(Text(name), *(Text(*_MARKS[claim.label]) for claim in claims))
    out.print(summary)
    passed = sum(map(bool, result.documents))
    tally = f"\nDocuments that support every statement: {passed:,} of {len(names):,}"
    out.print(tally, style="green" if result else "bold red")


def _headline(claim: CheckedClaim, subject: str) -> Text:
    word, style = _MARKS[claim.label]
    probability = f" {claim.probabilities[claim.label]:.2f}" if claim.probabilities else ""
    return Text.assemble((f"{word}{probability}".ljust(_MARGIN), style), subject)


def _details(claim: CheckedClaim, locate: Locator) -> Iterator[Text]:
    for span in claim.spans:
        if span.text != claim.text:
            yield _detail("words:", (one_line(span.text), _MARKS[span.label][1]))
    for each in claim.evidence:
        margin = "disagrees:" if each.contradicts else "closest:" if claim.label == NEUTRAL else ""
        place = (f"{locate(each.document, each.start)}: ", "cyan")
        yield _detail(margin, place, (one_line(each.text), "dim"))
    for cited in claim.citations:
        if not cited.supports:
            fault = "does not support it" if cited.exists else "is not among the sources"
            yield _detail("citation:", (f"{one_line(cited.document)} {fault}", "yellow"))


def _detail(margin: str, *parts: tuple[str, str]) -> Text:
    return Text.assemble((f"{margin}  ".rjust(_MARGIN), "dim"), *parts)
