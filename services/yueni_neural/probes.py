"""Pairs with plain answers, which show at start-up which output is which label."""

import re

from yueni.contracts.inference import LOGIT_LABELS
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from yueni.verdicts import Pair
from yueni_neural.checkpoints import Checkpoint, Floats, unusable

# For each language, one hypothesis for each of `LOGIT_LABELS`.
_TEXTS = {
    "en": (
        "A woman is reading a book in the park.",
        ("A woman is reading.", "The book was a gift from her brother.", "Nobody is reading."),
    ),
    "ja": (
        "女性が公園で本を読んでいる。",
        ("女性が本を読んでいる。", "その本は兄からの贈り物だ。", "誰も本を読んでいない。"),
    ),
}
PROBES = [
    Pair(premise=premise, hypothesis=hypothesis, language=language)
    for language, (premise, hypotheses) in _TEXTS.items()
    for hypothesis in hypotheses
]
_NAMES = {
    ENTAILMENT: r"entail.*|support.*",
    NEUTRAL: r"neutral|no[nt]?[-_ ].*",
    CONTRADICTION: r"contradict.*|refute.*",
}


def label_columns(checkpoint: Checkpoint, probe_logits: Floats) -> list[int]:
    """The model's output for each of `LOGIT_LABELS`; a two-way model has none for the last.

    Names decide and the probes must bear them out. Names such as LABEL_0 leave it to the probes.
    """
    count = probe_logits.shape[1]
    if count not in (2, 3):
        raise unusable(checkpoint.name, f"it has {count} labels, and entailment takes 2 or 3.")
    names = checkpoint.config.get("id2label", {})
    named = [
        int(column)
        for label in LOGIT_LABELS
        for column, name in names.items()
        if re.fullmatch(_NAMES[label], name, re.IGNORECASE)
    ]
    # A model may know only one of the languages.
    for entailed, unrelated, contradicted in (
        probe_logits.argmax(1).reshape(len(_TEXTS), -1).tolist()
    ):
        seen = [entailed, unrelated, contradicted] if count == 3 else [entailed, contradicted]
        if len(named) == count and (named[0], named[-1]) == (entailed, contradicted):
            return named
        if len(named) != count and len(set(seen)) == count:
            return seen
    raise unusable(
        checkpoint.name,
        f"its answers to plain pairs do not fit its labels ({', '.join(names.values())}). "
        "Check that it is an entailment model, and that id2label in its config.json is right.",
    )
