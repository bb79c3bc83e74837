"""Describes the systems on offer."""

from collections.abc import Callable, Iterable
from typing import Literal

from pydantic import Field

from yueni.catalog import Catalog, built_in_systems, recipes
from yueni.labels import LABELS, Scheme
from yueni.model import Model, optional_field
from yueni.plans import ANY_LANGUAGE, System, service_of
from yueni.schemes import knows

Kind = Literal["built-in", "trained", "untrained"]
# Which of these stages cannot run just now.
MissingStages = Callable[[Iterable[str]], list[str]]


class SystemInfo(Model):
    name: str
    description: str
    kind: Kind
    languages: list[str] = Field(description="`*` stands for any other language")
    scheme: Scheme | None = Field(description="The one it answers in unless asked for another")
    schemes: list[Scheme]
    trainable: bool
    ready: bool
    needs: str | None = optional_field("What it lacks, if it is not ready")


class SystemList(Model):
    systems: list[SystemInfo]


def list_systems(catalog: Catalog, trained: Iterable[str], missing: MissingStages) -> SystemList:
    built_in = built_in_systems()
    return SystemList(
        systems=[
            *(describe_system(system, missing, kind="built-in") for system in built_in.values()),
            *(describe_system(catalog.find(name), missing, kind="trained") for name in trained),
            *(_describe_untrained(name) for name in recipes() if name not in built_in),
        ]
    )


def describe_system(system: System, missing: MissingStages, *, kind: Kind) -> SystemInfo:
    leaves = system.leaves()
    named = dict.fromkeys(language for leaf in leaves for language in leaf.plans)
    if ANY_LANGUAGE in named:
        named = dict.fromkeys(["en", "ja", *named])
    absent = sorted(set(map(service_of, missing(system.stages()))))
    return SystemInfo(
        name=system.name,
        description=system.description,
        kind=kind,
        languages=[language for language in named if all(leaf.plan(language) for leaf in leaves)],
        scheme=system.scheme,
        schemes=[scheme for scheme in LABELS if knows(system, scheme)],
        trainable=system.name in recipes(),
        ready=not absent,
        needs=f"a worker for {', '.join(absent)}" if absent else None,
    )


def _describe_untrained(name: str) -> SystemInfo:
    recipe = recipes()[name]
    defaults = recipe.read_settings({})
    return SystemInfo(
        name=name,
        description=recipe.description,
        kind="untrained",
        languages=[each for each in ("en", "ja") if recipe.features(defaults, each, recipe.scheme)],
        scheme=recipe.scheme,
        schemes=[recipe.scheme] if recipe.scheme else list(LABELS),
        trainable=True,
        ready=False,
        needs=f"`yueni train FILE --system {name} -o my.system`",
    )
