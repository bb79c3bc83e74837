"""A GATE document. Its offsets are code points here, and UTF-16 units only in the file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# Where GATE puts the tags of the file that it imported.
ORIGINAL_MARKUPS = "Original markups"
_STRING = {"className": "java.lang.String"}


@dataclass(frozen=True)
class Feature:
    name: str
    value: str
    # Java's types, as `className` and `itemClassName`.
    name_attributes: Mapping[str, str] = field(default_factory=_STRING.copy)
    value_attributes: Mapping[str, str] = field(default_factory=_STRING.copy)


@dataclass(frozen=True)
class GateAnnotation:
    # Old files leave it out.
    id: str | None
    type: str
    start: int
    end: int
    features: list[Feature] = field(default_factory=list)

    def feature(self, name: str) -> str | None:
        return next((each.value for each in self.features if each.name == name), None)


@dataclass(frozen=True)
class GateDocument:
    text: str
    # By name; the default set's is None.
    sets: dict[str | None, list[GateAnnotation]] = field(default_factory=dict)
    features: list[Feature] = field(default_factory=list)
    version: str | None = "3"
    # The offsets of nodes at which no annotation starts or ends.
    spare_nodes: list[int] = field(default_factory=list)
    # `RelationSet` elements, as XML. They refer to annotations by id, which stays as it is.
    relation_sets: list[str] = field(default_factory=list)


def features_of(values: Mapping[str, str]) -> list[Feature]:
    return [Feature(name, value) for name, value in values.items()]
