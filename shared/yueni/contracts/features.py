"""The features that classifiers learn from, named `group.feature`."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from yueni.contracts.measures import ENGLISH_MEASURES, NGRAM_MEASURES
from yueni.labels import DIRECTED_SCHEMES, Scheme
from yueni.resources.lexicons.frame_relations import FRAME_RELATIONS
from yueni.schema import Model, Request

Group = Literal["overlap", "wordnet", "framenet", "coverage", "lexical", "ngrams"]

_MEMBERS: dict[Group, Sequence[str]] = {
    "overlap": ("exact", "lcs"),
    "wordnet": ("synonyms", "hyper_hypo", "hypernyms", "antonyms", "ant_hypo"),
    "framenet": ("ebf", *(f"inter_ebf_{relation}" for relation in FRAME_RELATIONS)),
    "coverage": ("exact", "lcs", "premise_words", "hypothesis_words"),
    "lexical": ENGLISH_MEASURES,
    "ngrams": NGRAM_MEASURES,
}
FEATURES = {group: [f"{group}.{name}" for name in names] for group, names in _MEMBERS.items()}
PAPER_GROUPS: tuple[Group, ...] = ("overlap", "wordnet", "framenet")
# Ends the name of a feature that was measured with premise and hypothesis swapped.
CONVERSE = "_converse"

# Trained systems that named no groups rely on these.
_DEFAULT_GROUPS: dict[str, tuple[Group, ...]] = {
    "en": PAPER_GROUPS,
    "ja": (*PAPER_GROUPS, "ngrams"),
}


class Features(Model):
    values: dict[str, float]


def group_of(feature: str) -> str:
    return feature.partition(".")[0]


def _split_names(value: object) -> object:
    return value.lower().replace(",", " ").split() if isinstance(value, str) else value


def _check_known(name: str) -> str:
    known = next((names for group, names in FEATURES.items() if group == group_of(name)), None)
    if known is None:
        raise ValueError(f"expected GROUP or GROUP.FEATURE; the groups are {', '.join(FEATURES)}")
    if name not in (group_of(name), *known):
        raise ValueError(f"expected one of {', '.join(known)}")
    return name


_GroupOrFeature = Annotated[str, AfterValidator(_check_known)]


class FeatureSettings(Request):
    features: Annotated[list[Group], BeforeValidator(_split_names)] = Field(
        [], description="Groups; by default the paper's, and for Japanese `ngrams` too"
    )
    without: Annotated[list[_GroupOrFeature], BeforeValidator(_split_names)] = Field(
        [], description="Groups or single features to leave out"
    )
    both_directions: bool | None = Field(
        None, description="Also measure the converse pair; by default for four- and five-way labels"
    )

    def groups(self, language: str) -> list[Group]:
        chosen = self.features or _DEFAULT_GROUPS.get(language, ("ngrams",))
        return [group for group in FEATURES if group in chosen]

    def measures_converse(self, scheme: Scheme | None) -> bool:
        return scheme in DIRECTED_SCHEMES if self.both_directions is None else self.both_directions

    def keeps(self, feature: str) -> bool:
        return not {group_of(feature), feature.removesuffix(CONVERSE)} & set(self.without)

    def names(self, language: str, scheme: Scheme | None) -> list[str]:
        """The features that a classifier with these settings learns from."""
        endings = ("", CONVERSE) if self.measures_converse(scheme) else ("",)
        names = [name for group in self.groups(language) for name in FEATURES[group]]
        return [name + ending for ending in endings for name in filter(self.keeps, names)]
