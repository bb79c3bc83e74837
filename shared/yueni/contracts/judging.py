"""What a caller can ask about pairs."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from yueni import limits
from yueni.errors import InvalidInput
from yueni.labels import Scheme
from yueni.schema import Body, Model, Request
from yueni.verdicts import Unjudged, Verdict

_LANGUAGE = r"^[A-Za-z]{2,3}([-_][A-Za-z]+)*$"


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _trimmed(value: object) -> object:
    """A name that was read from a file or a pipe often keeps its line's end."""
    return value.strip() if isinstance(value, str) else value


def _plain_code(language: str) -> str:
    if not re.fullmatch(_LANGUAGE, language):
        raise ValueError("a language is named by its ISO 639 code, such as en or ja")
    code = re.split("[-_]", language.lower())[0]
    return {"eng": "en", "jpn": "ja", "jp": "ja"}.get(code, code)


Id = Annotated[str, BeforeValidator(_number_as_text, json_schema_input_type=str | int)]
Language = Annotated[
    str,
    Field(json_schema_extra={"pattern": _LANGUAGE}, description="An ISO 639 code, such as ja"),
    BeforeValidator(_trimmed),
    AfterValidator(_plain_code),
]
SystemName = Annotated[
    str, Field(max_length=1000, pattern=r"^[^\x00-\x1f]*$"), BeforeValidator(_trimmed)
]


class SystemOptions(Request):
    """What every kind of request can say about who judges it, and how strictly."""

    system: SystemName = "default"
    language: Language | None = None
    threshold: float | None = Field(
        None, ge=0, le=1, description="Answer entailment from this probability upwards"
    )


class JudgeOptions(SystemOptions):
    scheme: Scheme | None = Field(None, description="By default, the system's own")
    explain: bool = False

    def judge_options(self) -> "JudgeOptions":
        """These options alone, out of a request that holds more."""
        return JudgeOptions(**{name: getattr(self, name) for name in JudgeOptions.model_fields})


_OPTIONS = frozenset(JudgeOptions.model_fields)


class InputPair(Model):
    id: Id | None = None
    premise: str
    hypothesis: str

    @model_validator(mode="before")
    @classmethod
    def _refuse_misplaced_options(cls, fields: object) -> object:
        """A pair may carry other fields, but an option there would be ignored unnoticed."""
        for name in fields.keys() & _OPTIONS if isinstance(fields, dict) else ():
            if name not in cls.model_fields:
                raise ValueError(f"`{name}` is an option of the whole batch, not of one pair")
        return fields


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
