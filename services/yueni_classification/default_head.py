"""The heads that ship with `default`, one for each language. training/default.py fits them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from yueni.contracts.inference import LOGIT_LABELS
from yueni.plans import Weights
from yueni.resources import once
from yueni.schema import Model
from yueni_classification.adapted import AdaptedHead
from yueni_classification.arrays import Floats
from yueni_classification.descriptions import Description, Inputs, log_odds
from yueni_classification.linear import Linear

HEADS_FOLDER = Path(__file__).parent / "heads"
# The specialist's largest share in each question. With all of the first, it ranks pairs worse than
# the bare model does on text that only resembles its own.
_MOST_SAY = (0.5, 1.0)
# Below this, the specialist has no say at all.
_UNFAMILIAR = 0.2


class Specialist(Model):
    """A head that is far better than the model on the kind of text that it knows, and no other."""

    head: AdaptedHead
    # Whether a pair is of that kind.
    gate: Linear


class DefaultHead(Model):
    model: str
    cues: list[str]
    # Two questions in turn, so that two-way labels teach the first and leave the second alone.
    entailed: Linear
    contradicted: Linear
    specialist: Specialist | None = None

    def estimate(self, rows: Sequence[Description]) -> tuple[Floats, Floats]:
        """Probabilities in the order of `LOGIT_LABELS`, and the specialist's share in each row."""
        values = Inputs.of(rows, self.cues).values().astype(np.float64)
        odds = np.column_stack([_odds(self.entailed, values), _odds(self.contradicted, values)])
        shares = np.zeros(len(rows))
        if self.specialist:
            head, familiar = self.specialist.head, self.specialist.gate.probabilities(values)[:, 1]
            shares = np.interp(familiar, (_UNFAMILIAR, 1), (0, 1))
            scores = head.scores(rows)[:, [head.labels.index(label) for label in LOGIT_LABELS]]
            odds += np.outer(shares, _MOST_SAY) * (log_odds(scores) - odds)
        yes, no = np.exp(-np.logaddexp(0, [-odds.T, odds.T]))
        return np.column_stack([yes[0], no[0] * no[1], no[0] * yes[1]]), shares


def _odds(question: Linear, values: Floats) -> Floats:
    return np.diff(question.scores(values))[:, 0]


@once
def shipped_head(language: str) -> tuple[DefaultHead, str]:
    """The head, and the digest that signs it."""
    weights = Weights((HEADS_FOLDER / f"{language}.json").read_bytes())
    return DefaultHead.model_validate_json(weights.json), weights.digest[:12]


def load_heads() -> None:
    for path in HEADS_FOLDER.glob("*.json"):
        shipped_head(path.stem)
