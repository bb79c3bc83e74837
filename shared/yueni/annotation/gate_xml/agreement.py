"""How far two sets of annotations agree, as in the paper's table 3."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from yueni.annotation.gate_xml.marks import Mark, MarkedPair, is_entailment
from yueni.errors import InvalidInput
from yueni.schema import Model


class Agreement(Model):
    pairs: int = Field(description="Entailments that both files hold")
    total: int = Field(description="Annotations, counting once those that the files share")
    identical: int = Field(description="With the same type, phenomenon and spans")
    minor: int = Field(
        description="The same phenomenon in the same place, in another type or scope"
    )
    major: int = Field(description="In one file only")
    consistency: float = Field(description="Identical ones, of the total")
    precision: float = Field(description="Shared ones, of the second file's")
    recall: float = Field(description="Shared ones, of the first file's")


def compare(
    first: Sequence[MarkedPair], second: Sequence[MarkedPair], least_overlap: float = 0
) -> Agreement:
    """Annotations are shared if their spans in the premise overlap by `least_overlap` or more."""
    others = {pair.id: pair for pair in second}
    both = [(p, others[p.id]) for p in first if p.id in others and is_entailment(p.label)]
    if not both:
        raise InvalidInput("no_shared_pairs", "The two files have no entailment with the same id.")
    for one, other in both:
        if one.premise and other.premise and one.premise != other.premise:
            message = (
                f"Pair {one.id} has another premise in each file, so its spans cannot be compared."
            )
            raise InvalidInput("different_pairs", message)
    shared = [match for one, other in both for match in _match(one, other, least_overlap)]
    in_first, in_second = (
        sum(len(pair.annotations) for pair in side) for side in zip(*both, strict=True)
    )
    total = in_first + in_second - len(shared)
    identical = sum(_are_identical(*match) for match in shared)
    return Agreement(
        pairs=len(both),
        total=total,
        identical=identical,
        minor=len(shared) - identical,
        major=total - len(shared),
        consistency=identical / total if total else 1,
        precision=len(shared) / in_second if in_second else 1,
        recall=len(shared) / in_first if in_first else 1,
    )


def _match(one: MarkedPair, other: MarkedPair, least_overlap: float) -> Iterator[tuple[Mark, Mark]]:
    """One to one, the closest first."""
    left, right = dict(enumerate(one.annotations)), dict(enumerate(other.annotations))
    candidates = [
        (_are_identical(a, b), overlap, i, j)
        for i, a in left.items()
        for j, b in right.items()
        if a.phenomenon == b.phenomenon and (overlap := a.premise.overlap(b.premise))
    ]
    for _, overlap, i, j in sorted(candidates, reverse=True):
        if overlap >= least_overlap and i in left and j in right:
            yield left.pop(i), right.pop(j)


def _are_identical(one: Mark, other: Mark) -> bool:
    same_result = (
        one.hypothesis.coincides(other.hypothesis) if one.hypothesis else not other.hypothesis
    )
    return one.type == other.type and one.premise.coincides(other.premise) and same_result
