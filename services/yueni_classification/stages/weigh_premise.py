"""The judgement on a hypothesis whose sentences were read against a long premise."""

from yueni.contracts.readings import Reading, conjoin
from yueni.labels import ENTAILMENT, most_probable
from yueni.stages import Signed, needs
from yueni.verdicts import Judgement, Span
from yueni_classification.document_head import DocumentHeads, load_heads


@needs(load_heads)
def run(rows: list[list[Reading]], *, explain: bool = False) -> list[Judgement]:
    heads, digest = load_heads()
    return Signed((_judge(heads, readings, explain) for readings in rows), head=digest)


def _judge(heads: DocumentHeads, readings: list[Reading], explain: bool) -> Judgement:
    findings = [heads.weigh(reading) for reading in readings]
    finding = conjoin(findings)
    label = most_probable(finding.probabilities)
    support = [each.probabilities[ENTAILMENT] for each in findings]
    weakest = readings[support.index(min(support))]
    return Judgement(
        label=label,
        probabilities=finding.probabilities,
        evidence=[Span(**vars(excerpt)) for excerpt in finding.evidence(label)],
        explanation={"features": dict(weakest.features)} if explain else None,
    )
