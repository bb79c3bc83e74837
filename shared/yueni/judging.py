"""What a caller can ask about pairs."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from yueni import limits
from yueni.errors import InvalidInput
from yueni.labels import Scheme
from yueni.model import Body, Model, Request
from yueni.verdicts import Unjudged, Verdict


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


Id = Annotated[str, BeforeValidator(_number_as_text, json_schema_input_type=str | int)]
Language = Annotated[
    str, Field(pattern=r"^[a-z]{2,3}$", description="An ISO 639 code; detected when absent")
]


class JudgeOptions(Request):
    system: str = Field("default", max_length=1000)
    scheme: Scheme | None = Field(None, description="By default, the system's own")
    language: Language | None = None
    explain: bool = False
    threshold: float | None = Field(
        None, ge=0, le=1, description="Answer entailment from this probability upwards"
    )

    def judge_options(self) -> "JudgeOptions":
        """These options alone, out of a request that holds more."""
        return JudgeOptions(**{name: getattr(self, name) for name in JudgeOptions.model_fields})


class InputPair(Model):
    id: Id | None = None
    premise: str
    hypothesis: str


class JudgeRequest(Body, JudgeOptions, InputPair):
    """One pair, with how to judge it."""


class BatchRequest(Body, JudgeOptions):
    pairs: list[InputPair] = Field(max_length=limits.BATCH_PAIRS)


class BatchResult(Model):
    verdicts: list[Verdict | Unjudged]


def verdict_or_error(result: Verdict | Unjudged) -> Verdict:
    """For a caller who sent one pair, its error is the request's."""
    if isinstance(result, Unjudged):
        raise InvalidInput(result.error.code, result.error.message)
    return result
