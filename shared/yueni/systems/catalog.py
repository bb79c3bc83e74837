"""Finds a system by name: built in, trained, translated or combined."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, cast, get_args

from yueni import limits
from yueni.errors import InvalidInput
from yueni.plans import Rule, System, translated
from yueni.systems.checker import CHECKER, trained_checker
from yueni.systems.trained import Recipe, TrainedSystem
from yueni.systems.voting import combination

TrainedLookup = Callable[[str], TrainedSystem | None]


@cache
def _offered(table: str) -> dict[str, Any]:
    modules = [entry.load() for entry in entry_points(group="yueni.systems")]
    return {each.name: each for module in modules for each in getattr(module, table, ())}


def built_in_systems() -> dict[str, System]:
    return _offered("SYSTEMS")


def recipes() -> dict[str, Recipe[Any]]:
    return _offered("RECIPES")


def find_recipe(name: str) -> Recipe[Any]:
    if name not in recipes():
        raise InvalidInput(
            "unknown_system", f"{name!r} cannot be trained. Choose from: {', '.join(recipes())}."
        )
    return recipes()[name]


def trained_system(name: str, trained: TrainedSystem) -> System:
    if trained.recipe == CHECKER:
        return trained_checker(name, trained)
    return find_recipe(trained.recipe).system(name, trained)


def check_trained_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise InvalidInput(
            "invalid_name", f"{name!r} cannot name a system. Use up to 100 letters, digits and ._-"
        )
    if name in built_in_systems() or name in recipes():
        raise InvalidInput("invalid_name", f"{name!r} is built in. Choose another name.")
    return name


def trained_from_path(name: str) -> TrainedSystem | None:
    path = Path(name)
    if path.suffix != ".system" or not path.is_file():
        return None
    return _read_trained(path.resolve(), path.stat().st_mtime_ns)


@lru_cache(maxsize=8)
def _read_trained(path: Path, _modified: int) -> TrainedSystem:
    return TrainedSystem.parse(path.read_bytes(), str(path))


@dataclass(frozen=True)
class Catalog:
    # A gateway looks in its database instead, so that no request can name a path.
    find_trained: TrainedLookup = trained_from_path

    def find(self, name: str) -> System:
        rule, colon, listed = name.partition(":")
        if not colon or rule not in get_args(Rule):
            return self._find_single(name)
        names = [member.strip() for member in listed.split(",")]
        if not 2 <= len(names) <= limits.COMBINED_SYSTEMS:
            raise InvalidInput(
                "invalid_system",
                f"{name!r} must list 2 to {limits.COMBINED_SYSTEMS} systems, "
                f"as in '{rule}:neural,default'.",
            )
        return combination(name, cast(Rule, rule), [self._find_single(each) for each in names])

    def _find_single(self, name: str) -> System:
        plain = name.removeprefix("translated:")
        system = self._find_plain(plain)
        return system if plain == name else replace(translated(system), name=name)

    def _find_plain(self, name: str) -> System:
        if name in built_in_systems():
            return built_in_systems()[name]
        if trained := self.find_trained(name):
            return trained_system(name, trained)
        if name in recipes():
            raise InvalidInput(
                "untrained_system",
                f"{name!r} must be trained first. Run `yueni train FILE --system {name} "
                "-o my.system`, then use my.system.",
            )
        raise InvalidInput(
            "unknown_system",
            f"There is no system named {name!r}. Choose from: {', '.join(built_in_systems())}; "
            "a trained system; or a combination such as 'all:neural,lexical'.",
        )
