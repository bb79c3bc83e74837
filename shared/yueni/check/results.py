"""What a check returns."""

from typing import Literal

from pydantic import Field, computed_field

from yueni.contracts.documents import Located
from yueni.schema import Model
from yueni.verdicts import Span

NO_CLAIM = "no_claim"


class Evidence(Located, Span):
    document: str
    contradicts: bool = Field(
        False,
        description="Present where this contradicts a claim that another document supports",
        exclude_if=lambda contradicts: not contradicts,
    )


class Citation(Model):
    document: str = Field(description="Its id, or what the answer calls it if no one id fits")
    exists: bool
    supports: bool = Field(description="Whether that document alone supports the whole claim")


class WrongSpan(Span):
    label: str = Field(description="`neutral` or `contradiction`")


class CheckedClaim(Span):
    label: str = Field(description="`entailment`, `neutral`, `contradiction` or `no_claim`")
    probabilities: dict[str, float] | None = Field(description="Null for no claim or a rule system")
    spans: list[WrongSpan] = Field([], description="The words that are unsupported or contradicted")
    evidence: list[Evidence] = Field(description="For a neutral claim, what came closest")
    citations: list[Citation] = Field([], description="The sources that the claim cites")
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

    def __bool__(self) -> bool:
        return self.supported


class DocumentResult(CheckResult):
    document: str


class EachResult(Model):
    supported: bool = Field(description="Whether every document supports every claim")
    documents: list[DocumentResult] = Field(description="In order, each with the same claims")

    def __bool__(self) -> bool:
        return self.supported
