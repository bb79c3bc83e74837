"""Overlap measures, and the rules that turn them into a label."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from yueni.schema import Model, Request, optional_field
from yueni.verdicts import Span

ENGLISH_MEASURES = ("wordnet_unigram", "bigram", "lcs", "skip_bigram", "stem", "named_entity")
NGRAM_MEASURES = ("unigram", "bigram", "trigram", "total")

Agreement = Literal["majority", "all", "any"]
Share = Annotated[float, Field(ge=0, le=1)]


class WordMatch(Model):
    premise: Span
    hypothesis: Span


class Measures(Model):
    # By name, the share of the hypothesis that the premise holds; None with nothing to count.
    values: dict[str, float | None]
    # The matched words, when an explanation was asked for.
    matches: list[WordMatch] | None = optional_field()


class Rules(Model):
    """A rule passes when its measure reaches the threshold, and abstains when there is none."""

    thresholds: dict[str, Share]
    # How many of the rules that do not abstain must pass.
    agreement: Agreement


class VoteRules(Model):
    translated: Rules
    ngram: Rules


class RuleSettings(Request):
    """Each other field is a measure's threshold: kept if it is set, and fitted if not."""

    paper: ClassVar[Rules]
    agreement: Agreement

    def fixed_thresholds(self) -> dict[str, float]:
        return self.model_dump(exclude={"agreement"}, exclude_none=True)


class EnglishRuleSettings(RuleSettings):
    paper = Rules(
        thresholds=dict(zip(ENGLISH_MEASURES, (0.75, 0.5, 0.8, 0.5, 0.7, 0.5), strict=True)),
        agreement="majority",
    )
    agreement: Agreement = paper.agreement
    wordnet_unigram: Share | None = None
    bigram: Share | None = None
    lcs: Share | None = None
    skip_bigram: Share | None = None
    stem: Share | None = None
    named_entity: Share | None = None


class NgramRuleSettings(RuleSettings):
    paper = Rules(thresholds={"unigram": 0.7, "bigram": 0.4}, agreement="all")
    agreement: Agreement = paper.agreement
    unigram: Share | None = None
    bigram: Share | None = None


class LookupSettings(Request):
    step: int = Field(1, ge=1, le=50, description="Percentages are rounded to multiples of this")


class ExamSettings(LookupSettings):
    unigram: Share = Field(0.4, description="The threshold for a pair that the table lacks")
