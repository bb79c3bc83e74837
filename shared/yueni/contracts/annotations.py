"""What a caller can ask to have annotated, and the constructions that come back."""

from typing import Literal

from pydantic import Field

from yueni import limits
from yueni.contracts.judging import Language
from yueni.schema import Model, Request
from yueni.verdicts import Span

Phenomenon = Literal["RMOD", "APP", "CONJ"]
ConstructionType = Literal["r_modification", "apposition", "title", "rel_clause", "conjunction"]


class AnnotateRequest(Request):
    premise: str = Field(max_length=limits.PREMISE_CHARACTERS)
    hypothesis: str = Field(max_length=limits.HYPOTHESIS_CHARACTERS)
    language: Language | None = None


class Annotation(Model):
    phenomenon: Phenomenon
    type: ConstructionType
    construction_id: int = Field(description="Counts from 1 within the pair")
    premise: Span = Field(description="The whole construction")
    hypothesis: Span = Field(description="What the construction yields: its `reference_to`")
    parts: dict[str, Span] = Field(
        description="In the premise: `modifier` and `modifiee`, `title` and `name`, "
        "`head` and `clause`, or `E1`, `E2` and so on"
    )


class AnnotateResult(Model):
    annotations: list[Annotation]
