"""What stages call: `infer` and `count_tokens`, on the model that suits the language."""

from collections.abc import Sequence

from yueni.contracts.inference import Inference, Tier
from yueni.resources import once
from yueni.stages import Signed
from yueni.verdicts import Pair, Problem
from yueni_neural.checkpoints import find_checkpoint
from yueni_neural.cores import shared_cores
from yueni_neural.cross_encoder import CrossEncoder
from yueni_neural.judge.model import LANGUAGES, load_judge
from yueni_neural.settings import neural_settings


@once
def _load(source: str) -> CrossEncoder:
    return CrossEncoder(find_checkpoint(source), neural_settings(), shared_cores())


def model_for(language: str, tier: Tier) -> CrossEncoder:
    settings = neural_settings()
    if language != "en":
        return _load(settings.multilingual_model)
    return _load(settings.english_model if tier == "base" else settings.large_model)


@once
def load_judges() -> None:
    """For a stage's `@needs`. All other models wait for this, so that `default` is ready first."""
    for language in LANGUAGES:
        (load_judge(language) or model_for(language, "base")).warm_up()


@once
def load_models() -> None:
    """For a stage's `@needs`. These are seldom asked for, so they take little memory until then."""
    load_judges()
    for language in LANGUAGES:
        model_for(language, "base").stand_by()
    if neural_settings().large:
        model_for("en", "large").warm_up()


def count_tokens(texts: Sequence[str], language: str) -> list[int]:
    """Each text's length. A window holds 512 tokens: premise, hypothesis and three markers."""
    return model_for(language, "base").encoder.count(texts)


def infer(
    pairs: Sequence[Pair],
    *,
    tier: Tier = "base",
    hidden: bool = False,
    exact: bool = False,
    boundary: float = 0.5,
    urgent: bool = True,
) -> Signed[Inference | Problem]:
    """Run the cross-encoder on pairs of one language.

    `boundary` is the probability of entailment around which the caller decides. Pairs near it, like
    those near a change of the model's own label, are read in the exact precision. With
    `exact`, all pairs are.
    """
    if not pairs:
        return Signed([])
    model = model_for(pairs[0].language, tier)
    inferences = model.infer(pairs, hidden=hidden, exact=exact, boundary=boundary, urgent=urgent)
    precision = model.exact_precision if exact else model.precision
    return Signed(inferences, model=model.checkpoint.identity, precision=precision)
