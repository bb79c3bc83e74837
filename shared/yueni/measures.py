"""Overlap measures, and the rules that turn them into a label."""

from typing import Literal

from yueni.model import Model, optional_field
from yueni.verdicts import Span

ENGLISH_MEASURES = ("wordnet_unigram", "bigram", "lcs", "skip_bigram", "stem", "named_entity")
NGRAM_MEASURES = ("unigram", "bigram", "trigram", "total")

Agreement = Literal["majority", "all", "any"]


class Match(Model):
    premise: Span
    hypothesis: Span


class Measures(Model):
    # By name, the share of the hypothesis that the premise holds; None with nothing to count.
    values: dict[str, float | None]
    # The matched words, when an explanation was asked for.
    matches: list[Match] | None = optional_field()


class Rules(Model):
    """A rule passes when its measure reaches the threshold, and abstains when there is none."""

    thresholds: dict[str, float]
    # How many of the rules that do not abstain must pass.
    agreement: Agreement
