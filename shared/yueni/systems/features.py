"""The plans that give the features that classifiers learn from."""

from collections.abc import Sequence
from functools import reduce

from yueni.contracts.features import PAPER_GROUPS, FeatureSettings, Group
from yueni.labels import Scheme
from yueni.plans import ROWS, Step
from yueni.systems.pakray import ENGLISH_OVERLAP, LEMMAS, NGRAM_OVERLAP

_LEMMA_GROUPS: tuple[Group, ...] = (*PAPER_GROUPS, "coverage")


def feature_plan(settings: FeatureSettings, language: str, scheme: Scheme | None) -> Step | None:
    """A plan whose rows are `Features`. Japanese reaches the English groups through translation."""
    groups, both_directions = settings.groups(language), settings.measures_converse(scheme)
    plans = []
    if english := _english_plans(groups):
        if language not in ("en", "ja"):
            return None
        source = ROWS if language == "en" else Step("translation.translate", (ROWS,))
        plans.append(_joined(english, both_directions).fed_by(source))
    if "ngrams" in groups:
        ngrams = Step("features.measures", (NGRAM_OVERLAP,), {"group": "ngrams"})
        plans.append(_joined([ngrams], both_directions))
    return _joined(plans)


def lemma_plan(groups: Sequence[Group]) -> Step:
    return Step("features.vectors", (LEMMAS,), {"groups": list(groups)})


def _english_plans(groups: Sequence[Group]) -> list[Step]:
    on_lemmas = [group for group in _LEMMA_GROUPS if group in groups]
    plans = [lemma_plan(on_lemmas)] if on_lemmas else []
    if "lexical" in groups:
        plans.append(Step("features.measures", (ENGLISH_OVERLAP,), {"group": "lexical"}))
    return plans


def _joined(plans: Sequence[Step], both_directions: bool = False) -> Step:
    plan = reduce(lambda left, right: Step("features.join", (left, right)), plans)
    if not both_directions:
        return plan
    converse = plan.fed_by(Step("features.converse", (ROWS,)))
    return Step("features.join", (plan, converse), {"both_directions": True})
