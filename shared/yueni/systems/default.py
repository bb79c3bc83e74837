"""The most accurate general systems, and the recipe that adapts them to a user's own pairs."""

from yueni.contracts.heads import HeadSettings
from yueni.labels import DIRECTED_SCHEMES, Scheme
from yueni.plans import ANY_LANGUAGE, ROWS, Step, System, Weights
from yueni.systems.documents import DOCUMENT_PLANS
from yueni.systems.trained import Recipe

OBSERVE = Step("neural.observe", (ROWS,))
CUES = Step("lexical.cues", (ROWS, Step("tokenization.words", (ROWS,))))

_DECIDE = Step("neural.decide", (ROWS,))
_DECIDE_SLOWLY = Step(_DECIDE.stage, (ROWS,), {"early_exits": False})
_PLANS = {"en": _DECIDE, "ja": _DECIDE, ANY_LANGUAGE: Step("neural.judge", (ROWS,))}

SYSTEMS = [
    System(
        name="default",
        description="A fine-tuned model for English and Japanese, and a bare one for the rest",
        scheme="three-way",
        plans=_PLANS,
        document_plans=DOCUMENT_PLANS,
    ),
    System(
        name="accurate",
        description="As default with no short cuts, and a larger model for unsure English pairs",
        scheme="three-way",
        plans={
            **_PLANS,
            "en": Step("neural.reconsider", (ROWS, _DECIDE_SLOWLY, CUES)),
            "ja": _DECIDE_SLOWLY,
        },
        document_plans=DOCUMENT_PLANS,
        chunk_pairs=64,
    ),
]


def _features(settings: HeadSettings, language: str, scheme: Scheme | None) -> Step:
    observe = OBSERVE
    if settings.both_directions or scheme in DIRECTED_SCHEMES:
        observe = Step(OBSERVE.stage, (ROWS,), {"both_directions": True})
    return Step("classification.describe", (observe, CUES))


def _judge(settings: HeadSettings, features: Step, weights: Weights) -> Step:
    return Step("classification.apply_head", features.inputs, weights=weights)


RECIPES = [
    Recipe(
        name="default",
        description="A head on the frozen cross-encoder, for any label set",
        settings=HeadSettings,
        features=_features,
        fit="classification.fit_head",
        judge=_judge,
        baseline="default",
    )
]
