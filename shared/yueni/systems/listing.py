"""Describes the systems on offer."""

from collections.abc import Callable, Iterable
from typing import Literal

from pydantic import Field

from yueni.labels import LABELS, Scheme
from yueni.plans import ANY_LANGUAGE, System, knows
from yueni.schema import Model, optional_field
from yueni.systems.catalog import Catalog, built_in_systems, recipes

Kind = Literal["built-in", "trained", "untrained"]
# What it would take for these stages to run, if they cannot just now.
Shortfall = Callable[[set[str]], str | None]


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


def list_systems(catalog: Catalog, trained: Iterable[str], shortfall: Shortfall) -> SystemList:
    built_in = built_in_systems()
    return SystemList(
        systems=[
            *(describe_system(system, shortfall, kind="built-in") for system in built_in.values()),
            *(describe_system(catalog.find(name), shortfall, kind="trained") for name in trained),
            *(_describe_untrained(name) for name in recipes() if name not in built_in),
        ]
    )


def describe_system(system: System, shortfall: Shortfall, *, kind: Kind) -> SystemInfo:
    leaves = system.leaves()
    named = dict.fromkeys(language for leaf in leaves for language in leaf.plans)
    if ANY_LANGUAGE in named:
        named = dict.fromkeys(["en", "ja", *named])
    languages = [language for language in named if all(leaf.plan(language) for leaf in leaves)]
    needs = shortfall(system.stages())
    return SystemInfo(
        name=system.name,
        description=system.description,
        kind=kind,
        languages=languages or list(system.claims_plans),
        scheme=system.scheme,
        schemes=[scheme for scheme in LABELS if knows(system, scheme)],
        trainable=system.name in recipes(),
        ready=needs is None,
        needs=needs,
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
