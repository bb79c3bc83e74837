"""What a long premise says about each sentence of the hypothesis."""

from yueni.check.claims import split_claims
from yueni.contracts.readings import Inquiry, Reading
from yueni.stages import needs
from yueni.verdicts import Pair, Problem
from yueni_neural.embedding import load_encoders
from yueni_neural.models import load_models
from yueni_neural.reading.reader import read


@needs(load_models, load_encoders)
def run(pairs: list[Pair], *, urgent: bool = True) -> list[list[Reading] | Problem]:
    inquiries = [
        Inquiry(documents=[pair.premise], claims=_claims(pair.hypothesis), language=pair.language)
        for pair in pairs
    ]
    return read(inquiries, urgent=urgent)


def _claims(hypothesis: str) -> list[str]:
    claims = split_claims(hypothesis)
    return [statement.text for claim in claims for statement in claim.statements] or [hypothesis]
