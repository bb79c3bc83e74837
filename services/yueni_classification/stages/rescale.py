"""The reader's findings, as a checker that a user trained weighs them."""

from yueni.contracts.readings import Findings
from yueni_classification.rescaling import Rescaling


def run(answers: list[Findings], *, weights: Rescaling) -> list[Findings]:
    return [weights.apply(findings) for findings in answers]
