"""What a check returns."""

from typing import Literal

from pydantic import Field, computed_field

from yueni.schema import Model
from yueni.verdicts import Span

NO_CLAIM = "no_claim"


class Evidence(Span):
    document: str


class WrongSpan(Span):
    label: str = Field(description="`neutral` or `contradiction`")


class CheckedClaim(Span):
    label: str = Field(description="`entailment`, `neutral`, `contradiction` or `no_claim`")
    probabilities: dict[str, float] | None = Field(description="Null for no claim or a rule system")
    spans: list[WrongSpan] = Field([], description="The words that are unsupported or contradicted")
    evidence: list[Evidence] = Field(description="For a neutral claim, what came closest")
    statements: list[str] = Field(description="The claim as it was put to the model")


class CheckResult(Model):
    supported: bool = Field(description="Whether every claim is entailed; true if there is none")
    score: float | None = Field(
        None,
        description="The probability that the whole answer is supported. Null for a rule system, "
        "and in results that version 0.1.0 stored",
    )
    claims: list[CheckedClaim]
    signature: str

    @computed_field(description="`no_claims` if nothing needed checking")  # type: ignore[prop-decorator]
    @property
    def outcome(self) -> Literal["supported", "unsupported", "no_claims"]:
        if all(claim.label == NO_CLAIM for claim in self.claims):
            return "no_claims"
        return "supported" if self.supported else "unsupported"
