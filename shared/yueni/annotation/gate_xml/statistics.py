"""How often each phenomenon occurs, as in the paper's table 2."""

from collections.abc import Sequence

from yueni.annotation.gate_xml.marks import MarkedPair, is_entailment
from yueni.schema import Model

ANY = "Any"


class Frequency(Model):
    annotations: int
    pairs: int
    # Of all entailments.
    share: float


class Statistics(Model):
    entailments: int
    phenomena: dict[str, Frequency]


def count_phenomena(pairs: Sequence[MarkedPair]) -> Statistics:
    entailments = [pair for pair in pairs if is_entailment(pair.label)]

    def frequency(name: str) -> Frequency:
        counts = [
            sum(name in (mark.phenomenon, ANY) for mark in pair.annotations) for pair in entailments
        ]
        marked = sum(map(bool, counts))
        return Frequency(annotations=sum(counts), pairs=marked, share=marked / (len(counts) or 1))

    phenomena = {name: frequency(name) for name in ("APP", "CONJ", "RMOD", ANY)}
    return Statistics(entailments=len(entailments), phenomena=phenomena)
