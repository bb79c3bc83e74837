"""What stages call: `infer` and `count_tokens`, on the model that suits the language."""

from collections.abc import Sequence

from yueni.inference import STATE_TYPE, Inference, Tier
from yueni.resources import once
from yueni.stages import Signed
from yueni.verdicts import Pair, Problem
from yueni_neural.checkpoints import Checkpoint, find_checkpoint
from yueni_neural.encoding import Encoder
from yueni_neural.lean import Lean
from yueni_neural.settings import NeuralSettings


@once
def _load(source: str) -> tuple[Checkpoint, Encoder, Lean]:
    checkpoint = find_checkpoint(source)
    return checkpoint, Encoder(checkpoint), Lean(checkpoint)


def _model(language: str, tier: Tier) -> tuple[Checkpoint, Encoder, Lean]:
    settings = NeuralSettings()
    if language != "en":
        return _load(settings.multilingual_model)
    return _load(settings.large_model if tier == "large" else settings.english_model)


def load_models() -> None:
    """For a stage's `@needs`."""
    _model("en", "base")
    _model("ja", "base")


def count_tokens(texts: Sequence[str], language: str) -> list[int]:
    """Each text's length. A window holds 512 tokens: premise, hypothesis and three more."""
    return _model(language, "base")[1].count(texts)


def infer(
    pairs: Sequence[Pair], *, tier: Tier = "base", hidden: bool = False, urgent: bool = True
) -> Signed[Inference | Problem]:
    """Run the cross-encoder on pairs of one language."""
    if not pairs:
        return Signed([])
    checkpoint, encoder, lean = _model(pairs[0].language, tier)
    encoded = {pair: encoder.windows(pair) for pair in pairs}
    lists = [each for each in encoded.values() if isinstance(each, list)]
    todo = sorted({tuple(window.ids) for each in lists for window in each}, key=len)
    found = {}
    while todo:
        batch = [todo.pop() for _ in range(min(len(todo), max(1, 512 // len(todo[-1]))))]
        found.update(zip(batch, lean.run([list(ids) for ids in batch])))

    def decide(pair: Pair) -> Inference | Problem:
        windows = encoded[pair]
        if isinstance(windows, Problem):
            return windows
        inferences = []
        for window in windows:
            logits, first, mean = found[tuple(window.ids)]
            inferences.append(
                Inference(
                    logits=logits.tolist(),
                    window=window.span,
                    first_token=first.astype(STATE_TYPE).tobytes() if hidden else None,
                    mean_pooled=mean.astype(STATE_TYPE).tobytes() if hidden else None,
                )
            )
        return max(inferences, key=lambda each: each.probabilities["entailment"])

    return Signed(map(decide, pairs), model=checkpoint.identity, precision=lean.precision)
