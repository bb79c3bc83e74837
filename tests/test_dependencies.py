import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from itertools import chain
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DECLARED = {
    canonicalize_name(requirement.name): requirement.specifier
    for requirement in map(
        Requirement, chain(PROJECT["dependencies"], *PROJECT["optional-dependencies"].values())
    )
}


def imported_modules():
    for path in chain(ROOT.glob("shared/**/*.py"), ROOT.glob("services/**/*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


def test_every_imported_library_is_declared():
    packages = {module.partition(".")[0] for module in imported_modules()}
    providers = packages_distributions()
    undeclared = [
        package
        for package in packages - sys.stdlib_module_names
        if not package.startswith("yueni")
        and DECLARED.keys().isdisjoint(map(canonicalize_name, providers[package]))
    ]
    assert undeclared == []


def test_every_declared_library_has_a_pin_within_its_bounds():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = [line.split()[0].split("==") for line in lines if not line.startswith("#")]
    pinned = {name for name, version in pins if name in DECLARED and version in DECLARED[name]}
    assert DECLARED.keys() - pinned == set(), "Run `make pins`."
