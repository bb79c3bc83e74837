"""A pair, in English."""

from yueni.stages import Signed, needs
from yueni.verdicts import Pair, Problem
from yueni_translation.service import configured_service


@needs(configured_service)
def run(pairs: list[Pair], *, urgent: bool) -> list[Pair | Problem]:
    service = configured_service()
    texts = (text for pair in pairs for text in (pair.premise, pair.hypothesis))
    english = service.translate(texts, pairs[0].language, urgent=urgent)
    rows = (_pair(english[pair.premise], english[pair.hypothesis]) for pair in pairs)
    return Signed(rows, translator=service.back_end)


def _pair(premise: str | Problem, hypothesis: str | Problem) -> Pair | Problem:
    if isinstance(premise, Problem):
        return premise
    if isinstance(hypothesis, Problem):
        return hypothesis
    return Pair(premise=premise, hypothesis=hypothesis, language="en")
