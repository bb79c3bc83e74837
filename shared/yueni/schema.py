"""The base of every value that crosses the queue, HTTP or a file."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from yueni.errors import InvalidInput


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


class Request(Model):
    """What a user sends. A misspelt field is refused, since ignoring it would change the answer."""

    model_config = ConfigDict(extra="forbid")


class Body(Request):
    """A request in JSON, whose types are taken as given: `false` is no number."""

    model_config = ConfigDict(strict=True)


def optional_field(description: str | None = None) -> Any:
    """A field that is left out of JSON while it is None."""
    return Field(default=None, description=description, exclude_if=lambda value: value is None)


@cache
def adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


Built = TypeVar("Built", bound=Model)


def build(kind: type[Built], fields: object, where: str = "") -> Built:
    """Make a model from what a user gave, or refuse it by field."""
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise InvalidInput("invalid_request", where + describe_invalid(error.errors())) from None


def describe_invalid(errors: Iterable[Mapping[str, Any]], *, most: int = 3) -> str:
    """Put pydantic's findings as one line that names each field."""
    findings = [_describe(error) for error in errors]
    rest = f"; and {len(findings) - most} more" if len(findings) > most else ""
    return "; ".join(findings[:most]) + rest


def _describe(error: Mapping[str, Any]) -> str:
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
    value = error.get("input")
    shown = f" (got {value!r:.60})" if isinstance(value, str | int | float) else ""
    place = f"{path.lstrip('.')}: " if path else ""
    return f"{place}{error['msg'].removeprefix('Value error, ')}{shown}"
