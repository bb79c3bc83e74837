"""Stages: typed functions from a batch to a batch, found by name through entry points.

An entry point in the group `yueni.stages` names a service and a package. Each module of that
package is one stage, `service.module`, and its function is `run`.

A stage's positional parameters are its input columns, lists of one length. It returns a list of
that length, with a `Problem` in the place of any row that it cannot handle; rows that failed
earlier never reach it. (A stage that fits weights returns one value for the whole batch.)

Its keyword-only parameters are the step's options. Three names are filled in for a stage that asks:
`weights` (validated once as its annotation), `explain`, and `urgent` (a caller is waiting).

A worker runs stages on several threads at once. A slow stage calls `stop_if_abandoned` as it goes.
"""

import inspect
import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.metadata import entry_points
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import JsonValue, ValidationError

from yueni.errors import Abandoned, InvalidInput
from yueni.plans import Weights, service_of
from yueni.schema import adapter, describe_invalid
from yueni.settings import Settings
from yueni.verdicts import Problem

Row = TypeVar("Row")
Function = TypeVar("Function", bound=Callable[..., Any])
Loader = Callable[[], object]

_NEEDS: dict[Callable[..., Any], tuple[Loader, ...]] = {}

# A worker sets this for each call.
is_awaited: ContextVar[Callable[[], bool]] = ContextVar("is_awaited", default=lambda: True)


def stop_if_abandoned() -> None:
    """End the stage if its caller hung up or its job was cancelled. Use the stage's own thread."""
    if not is_awaited.get()():
        raise Abandoned


def needs(*loaders: Loader) -> Callable[[Function], Function]:
    """Name the resources of a stage, for a worker to load before it offers that stage."""

    def record(function: Function) -> Function:
        _NEEDS[function] = loaders
        return function

    return record


class Signed(list[Row]):
    """A stage's rows, with what moved them beyond the step's options, such as `model=...`."""

    def __init__(self, rows: Iterable[Row], /, **fields: object) -> None:
        super().__init__(rows)
        self.fields = fields


@dataclass(frozen=True)
class Column:
    """One value for each row of a batch: objects in process, JSON once it has crossed the queue."""

    values: Sequence[Any] | bytes
    problems: Mapping[int, Problem] = field(default_factory=dict)
    signature: tuple[str, ...] = ()

    def read(self, row_type: type[Row]) -> list[Row | Problem]:
        values: Any = self.values
        if isinstance(values, bytes):
            values = adapter(list[row_type | None]).validate_json(values)  # type: ignore[valid-type]
        return [self.problems.get(index, value) for index, value in enumerate(values)]


@dataclass(frozen=True)
class Call:
    """A stage, with everything that it is to run on."""

    stage: str
    columns: Sequence[Column]
    options: Mapping[str, JsonValue]
    weights: Weights | None
    explain: bool
    urgent: bool


class Stage:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._hints = get_type_hints(function, include_extras=True)
        self._row_types = [
            get_args(self._hints[name])[0]
            for name, parameter in inspect.signature(function).parameters.items()
            if parameter.kind is not parameter.KEYWORD_ONLY
        ]

    def prepare(self) -> None:
        for load in _NEEDS.get(self._function, ()):
            load()

    def run(self, call: Call) -> Column:
        problems: dict[int, Problem] = {}
        for column in call.columns:
            problems = {**column.problems, **problems}
        columns = [
            column.read(row_type)
            for column, row_type in zip(call.columns, self._row_types, strict=True)
        ]
        sound = [index for index in range(len(columns[0])) if index not in problems]
        inputs = [[column[index] for index in sound] for column in columns]
        results = self._function(*inputs, **self._keywords(call)) if sound else []
        signature = _signature(call, results)
        if not isinstance(results, list):
            return Column([results], signature=signature)

        values: list[Any] = [None] * len(columns[0])
        for index, result in zip(sound, results, strict=True):
            if isinstance(result, Problem):
                problems[index] = result
            else:
                values[index] = result
        return Column(values, problems, signature)

    def _keywords(self, call: Call) -> dict[str, Any]:
        offered = {"explain": call.explain, "urgent": call.urgent}
        keywords: dict[str, Any] = {name: offered[name] for name in offered if name in self._hints}
        for name, value in call.options.items():
            keywords[name] = adapter(self._hints[name]).validate_python(value)
        if call.weights:
            keywords["weights"] = _load_weights(self._hints["weights"], call.weights)
        return keywords


@lru_cache(maxsize=16)
def _load_weights(annotation: Any, weights: Weights) -> Any:
    try:
        return adapter(annotation).validate_json(weights.json)
    except ValidationError as error:
        findings = describe_invalid(error.errors())
        raise InvalidInput(
            "invalid_system",
            f"The trained system's weights are damaged: {findings}. Train it again.",
        ) from None


def _signature(call: Call, results: object) -> tuple[str, ...]:
    own: dict[str, object] = {
        name: value for name, value in call.options.items() if isinstance(value, str | int | float)
    }
    if call.weights:
        own["weights"] = call.weights.digest[:12]
    if isinstance(results, Signed):
        own |= results.fields
    inherited = [entry for column in call.columns for entry in column.signature]
    return tuple(dict.fromkeys(inherited + [f"{name}:{value}" for name, value in own.items()]))


@cache
def installed_stages() -> dict[str, str]:
    """Where each `service.stage` is defined, without importing it."""
    return {
        f"{service.name}.{module.name}": f"{service.value}.{module.name}:run"
        for service in entry_points(group="yueni.stages")
        for module in pkgutil.iter_modules(service.load().__path__)
    }


def stages_of(service: str) -> list[str]:
    stages = [name for name in installed_stages() if service_of(name) == service]
    if not stages:
        known = ", ".join(_installed_services())
        raise InvalidInput("unknown_service", f"No service is named {service!r}. Known: {known}.")
    return stages


def configured_services() -> list[str]:
    listed = Settings().services
    return [name.strip() for name in listed.split(",")] if listed else _installed_services()


def _installed_services() -> list[str]:
    return sorted(set(map(service_of, installed_stages())))


@cache
def find_stage(name: str) -> Stage:
    return Stage(pkgutil.resolve_name(installed_stages()[name]))
