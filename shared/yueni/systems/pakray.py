"""The systems of Pakray et al. (NTCIR-9 RITE)."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from yueni.contracts.measures import (
    EnglishRuleSettings,
    ExamSettings,
    LookupSettings,
    NgramRuleSettings,
    Rules,
    VoteRules,
)
from yueni.errors import InvalidInput
from yueni.labels import Scheme
from yueni.plans import ROWS, Step, System, Weights, translated
from yueni.schema import Request
from yueni.systems.trained import Recipe, TrainedSystem
from yueni.systems.voting import combination

LEMMAS = Step("tokenization.lemmas", (ROWS,))
_ENTITIES = Step("tokenization.entities", (ROWS,))
ENGLISH_OVERLAP = Step("lexical.english_measures", (ROWS, LEMMAS, _ENTITIES))
NGRAM_OVERLAP = Step("lexical.ngram_measures", (ROWS, Step("tokenization.segments", (ROWS,))))
_TRANSLATION = Step("translation.translate", (ROWS,))
_TRANSLATED_OVERLAP = ENGLISH_OVERLAP.fed_by(_TRANSLATION)

# By chunk: spaCy sets the pace in English, and a vendor may take a request for each text.
_ENGLISH_PAIRS, _TRANSLATED_PAIRS, _NGRAM_PAIRS = 1_000, 128, 2_000


def _by_rules(measures: Step, rules: Rules) -> Step:
    return Step("lexical.rules", (measures,), weights=Weights(to_json(rules)))


def _lexical(rules: Rules) -> System:
    return System(
        "lexical",
        "Six English word-overlap rules, by majority (Pakray et al.)",
        "two-way",
        {"en": _by_rules(ENGLISH_OVERLAP, rules)},
        gives_probabilities=False,
        chunk_pairs=_ENGLISH_PAIRS,
    )


def _rite_mt(rules: Rules) -> System:
    return replace(
        translated(_lexical(rules)),
        name="rite-mt",
        description="Translates Japanese, then applies `lexical` (Pakray et al., run 1)",
        chunk_pairs=_TRANSLATED_PAIRS,
    )


def _rite_ngram(rules: Rules) -> System:
    return System(
        "rite-ngram",
        "Japanese unigram and bigram overlap (Pakray et al., run 2)",
        "two-way",
        {"ja": _by_rules(NGRAM_OVERLAP, rules)},
        gives_probabilities=False,
        chunk_pairs=_NGRAM_PAIRS,
    )


def _rite_vote(rules: VoteRules) -> System:
    return combination(
        "rite-vote",
        "all",
        [_rite_mt(rules.translated), _rite_ngram(rules.ngram)],
        "Entailment if `rite-mt` and `rite-ngram` both say so (Pakray et al., run 3)",
    )


SYSTEMS = [
    _lexical(EnglishRuleSettings.paper),
    _rite_mt(EnglishRuleSettings.paper),
    _rite_ngram(NgramRuleSettings.paper),
    _rite_vote(VoteRules(translated=EnglishRuleSettings.paper, ngram=NgramRuleSettings.paper)),
]


def _only_in(wanted: str, step: Step) -> Callable[[Request, str, Scheme | None], Step | None]:
    return lambda _settings, language, _scheme: step if language == wanted else None


def _judge_by(stage: str) -> Callable[[Request, Step, Weights], Step]:
    return lambda _settings, measures, weights: Step(stage, (measures,), weights=weights)


def _judge_translated(_settings: Request, measures: Step, weights: Weights) -> Step:
    judgements = Step("lexical.rules", (measures,), weights=weights)
    return Step("translation.attach", (_TRANSLATION, judgements))


class _VoteRecipe(Recipe[Request]):
    """Its result is a combination of two systems, where other recipes give one plan."""

    def system(self, name: str, trained: TrainedSystem) -> System:
        try:
            rules = VoteRules.model_validate(trained.weights)
        except ValidationError:
            message = "The trained system's weights are damaged. Train it again."
            raise InvalidInput("invalid_system", message) from None
        description = super().system(name, trained).description
        return replace(_rite_vote(rules), name=name, description=description)


_thresholds = partial(
    Recipe[Any],
    fit="lexical.fit_rules",
    judge=_judge_by("lexical.rules"),
    scheme="two-way",
    gives_probabilities=False,
)
_lookup = partial(
    Recipe[Any],
    features=_only_in("ja", NGRAM_OVERLAP),
    fit="lexical.fit_lookup",
    judge=_judge_by("lexical.lookup"),
    gives_probabilities=False,
    chunk_pairs=_NGRAM_PAIRS,
)

RECIPES: list[Recipe[Any]] = [
    _thresholds(
        name="lexical",
        description="The thresholds of the six English rules",
        settings=EnglishRuleSettings,
        features=_only_in("en", ENGLISH_OVERLAP),
        chunk_pairs=_ENGLISH_PAIRS,
        baseline="lexical",
    ),
    _thresholds(
        name="rite-mt",
        description="The thresholds of the six English rules, on translated Japanese",
        settings=EnglishRuleSettings,
        features=_only_in("ja", _TRANSLATED_OVERLAP),
        judge=_judge_translated,
        chunk_pairs=_TRANSLATED_PAIRS,
        baseline="rite-mt",
    ),
    _thresholds(
        name="rite-ngram",
        description="The thresholds of Japanese unigram and bigram overlap",
        settings=NgramRuleSettings,
        features=_only_in("ja", NGRAM_OVERLAP),
        chunk_pairs=_NGRAM_PAIRS,
        baseline="rite-ngram",
    ),
    _VoteRecipe(
        name="rite-vote",
        description="The thresholds of both `rite-mt` and `rite-ngram`",
        settings=Request,
        features=_only_in(
            "ja", Step("lexical.vote_measures", (_TRANSLATED_OVERLAP, NGRAM_OVERLAP))
        ),
        fit="lexical.fit_vote",
        judge=_judge_by("lexical.rules"),
        scheme="two-way",
        gives_probabilities=False,
        chunk_pairs=_TRANSLATED_PAIRS,
        baseline="rite-vote",
    ),
    _lookup(
        name="rite-mc",
        description="Five-way, by looking up n-gram percentages from training (Pakray et al.)",
        settings=LookupSettings,
        scheme="five-way",
    ),
    _lookup(
        name="rite-exam",
        description="Looks up n-gram percentages, then falls back on unigrams (Pakray et al.)",
        settings=ExamSettings,
        scheme="two-way",
        baseline="rite-ngram",
    ),
]
