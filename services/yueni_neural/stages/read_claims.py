"""What some documents say about each sentence of an answer."""

from yueni.contracts.readings import Findings, Inquiry
from yueni.stages import needs
from yueni.verdicts import Problem
from yueni_neural.reader.inquiries import load_readers, read


@needs(load_readers)
def run(inquiries: list[Inquiry], *, urgent: bool = True) -> list[Findings | Problem]:
    return read(inquiries, urgent=urgent)
