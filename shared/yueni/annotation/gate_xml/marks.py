"""Annotated pairs as the corpus work needs them, whether a program or a person marked them."""

from yueni.contracts.annotations import ConstructionType, Phenomenon
from yueni.contracts.judging import Id
from yueni.labels import ENTAILMENT, coarsen
from yueni.schema import Model, optional_field


class Extent(Model):
    """A span whose text may be left out, as in labels for a corpus that cannot be passed on."""

    start: int
    end: int
    text: str | None = optional_field()

    def overlap(self, other: "Extent") -> float:
        """The share that two extents have in common, of what either covers."""
        shared = min(self.end, other.end) - max(self.start, other.start)
        covered = max(self.end, other.end) - min(self.start, other.start)
        return shared / covered if shared > 0 else 0.0

    def coincides(self, other: "Extent | None") -> bool:
        return other is not None and (self.start, self.end) == (other.start, other.end)


class Mark(Model):
    """An `Annotation` that may be unfinished."""

    phenomenon: Phenomenon
    type: ConstructionType
    construction_id: int | str | None = optional_field()
    premise: Extent
    hypothesis: Extent | None = optional_field()
    parts: dict[str, Extent] = {}


class MarkedPair(Model):
    id: Id
    premise: str | None = optional_field()
    hypothesis: str | None = optional_field()
    label: str | None = optional_field()
    annotations: list[Mark]


def is_entailment(label: str | None) -> bool:
    """A pair with no label is taken for one."""
    return label is None or coarsen(label, "two-way") == ENTAILMENT
