"""How many annotated phenomena a system handles by rule: the paper's section 4.1 and table 7."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from pydantic import Field

from yueni.annotation.gate_xml.marks import Extent, Mark, MarkedPair, is_entailment
from yueni.contracts.judging import Id
from yueni.errors import InvalidInput
from yueni.formats.records import key
from yueni.schema import Model

# Step 1 for this product's prover: each rule, and the phenomenon or type that it handles.
PROOF_RULES = {
    "apposition": "APP",
    "title": "APP",
    "relative_clause": "rel_clause",
    "conjunct": "CONJ",
    "modifier": "RMOD",
}
# The paper leaves out RMOD, for which BIUTEE logs nothing.
PAPER_ROW = "APP or CONJ"
_ROWS = {"APP": {"APP"}, "CONJ": {"CONJ"}, PAPER_ROW: {"APP", "CONJ"}, "RMOD": {"RMOD"}}


class Application(Extent):
    """One use of a rule, on a span of one pair's premise."""

    id: Id
    rule: str = Field(min_length=1)


class Covered(Model):
    annotated: int = Field(description="Entailments with such an annotation")
    covered: int = Field(description="Those in which a matching rule was applied to its span")
    annotated_share: float
    covered_share: float


class Coverage(Model):
    entailments: int
    phenomena: dict[str, Covered]
    ignored_rules: list[str] = Field(description="In the log, and not in the mapping")


def measure_coverage(
    pairs: Sequence[MarkedPair], log: Iterable[Application], mapping: Mapping[str, str]
) -> Coverage:
    targets = {key(rule): target for rule, target in mapping.items()}
    applied: dict[str, list[Application]] = defaultdict(list)
    for application in log:
        applied[application.id].append(application)
    if applied and applied.keys().isdisjoint(pair.id for pair in pairs):
        raise InvalidInput("no_shared_pairs", "No id in the rule log is that of an annotated pair.")

    def is_handled(pair: MarkedPair, mark: Mark) -> bool:
        return any(
            targets.get(key(each.rule)) in (mark.phenomenon, mark.type)
            and each.overlap(mark.premise)
            for each in applied.get(pair.id, ())
        )

    entailments = [pair for pair in pairs if is_entailment(pair.label)]

    def row(phenomena: set[str]) -> Covered:
        handled = [
            [is_handled(pair, mark) for mark in pair.annotations if mark.phenomenon in phenomena]
            for pair in entailments
        ]
        annotated, covered = sum(map(bool, handled)), sum(map(any, handled))
        return Covered(
            annotated=annotated,
            covered=covered,
            annotated_share=annotated / (len(handled) or 1),
            covered_share=covered / (len(handled) or 1),
        )

    rules = {each.rule for applications in applied.values() for each in applications}
    return Coverage(
        entailments=len(entailments),
        phenomena={name: row(phenomena) for name, phenomena in _ROWS.items()},
        ignored_rules=sorted(rule for rule in rules if key(rule) not in targets),
    )
