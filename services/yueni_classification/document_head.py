"""Turns what was read about a claim into three-way probabilities. See docs/check.md."""

from pathlib import Path

import numpy as np

from yueni.contracts.readings import Finding, Reading
from yueni.plans import Weights
from yueni.resources import once
from yueni.schema import Model
from yueni_classification.linear import Linear

HEADS_FILE = Path(__file__).with_name("document_heads.json")


class Decision(Model):
    """One yes-or-no decision, on some of a reading's features."""

    features: list[str]
    model: Linear

    def probability(self, reading: Reading) -> float:
        values = np.array([[reading.features[name] for name in self.features]])
        return float(self.model.probabilities(values)[0, 1])


class DocumentHead(Model):
    """Two decisions, since most labelled claims say only whether they are supported."""

    supported: Decision
    # Given that the claim is not supported.
    contradicted: Decision

    def weigh(self, reading: Reading) -> Finding:
        supported = self.supported.probability(reading)
        contradicted = (1 - supported) * self.contradicted.probability(reading)
        return Finding.of(supported, contradicted, reading.support, reading.conflict)


class DocumentHeads(Model):
    """One for each cross-encoder."""

    english: DocumentHead
    multilingual: DocumentHead

    def weigh(self, reading: Reading) -> Finding:
        return (self.english if reading.language == "en" else self.multilingual).weigh(reading)


@once
def load_heads() -> tuple[DocumentHeads, str]:
    """The shipped heads, and their name in signatures."""
    content = HEADS_FILE.read_bytes()
    return DocumentHeads.model_validate_json(content), Weights(content).digest[:12]
