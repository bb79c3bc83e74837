"""What some documents say about each of several claims."""

from yueni.contracts.readings import Inquiry, Reading
from yueni.stages import needs
from yueni.verdicts import Problem
from yueni_neural.embedding import load_encoders
from yueni_neural.models import load_models
from yueni_neural.reading.reader import read


@needs(load_models, load_encoders)
def run(inquiries: list[Inquiry], *, urgent: bool = True) -> list[list[Reading] | Problem]:
    return read(inquiries, urgent=urgent)
