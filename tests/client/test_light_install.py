"""`yueni-client` stays small, and its own libraries are enough to call a gateway."""

import subprocess
import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
LIGHT, FULL = (
    tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    for folder in (ROOT / "shared", ROOT)
)
PROGRAM = """
import asyncio, pathlib, sys
from yueni import AsyncClient, Client, YueniError
from yueni.tasks import TASKS, find_task

client, pairs = Client(sys.argv[1]), pathlib.Path(sys.argv[2])
print(asyncio.run(AsyncClient(client.url).judge("a", "a", system="sample")).label)
job = client.submit(pairs, system="sample").wait()
print(job.results()[0].label, job.score().accuracy)
for name in TASKS:
    find_task(name)
for call in (
    lambda: client.check("a", "a", system="nope"),
    lambda: client.check_many([("a", "a")], system="nope"),
    lambda: list(client.check_stream("a", ["a"], system="nope")),
    lambda: Client().check("a", "a"),
    lambda: client.check(pairs, "a"),
    lambda: client.submit("rte3-dev"),
):
    try:
        call()
    except YueniError as error:
        print(error.code)
"""


def installed_files(requirements):
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            library = distribution(requirement.name)
            yield from (file for file in library.files if file.parts[0] != "..")
            yield from installed_files(library.requires or ())


def light_install():
    """Each file or folder that it puts in `site-packages`, by name."""
    files = installed_files(LIGHT["dependencies"])
    tops = {file.parts[0]: file.dist.locate_file(file.parts[0]) for file in files}
    tops.pop("__pycache__", None)
    return tops | {"yueni": ROOT / "shared/yueni"}


def test_it_asks_for_the_versions_that_the_full_install_does():
    assert set(LIGHT["dependencies"]) <= set(FULL["dependencies"])
    assert LIGHT["requires-python"] == FULL["requires-python"]


def test_it_takes_under_30_megabytes():
    files = [file for top in light_install().values() for file in (top, *top.rglob("*"))]
    assert 5e6 < sum(file.stat().st_size for file in files) < 30e6


def test_it_calls_a_gateway_and_says_what_it_cannot_do(sample, save, tmp_path):
    for name, path in light_install().items():
        (tmp_path / name).symlink_to(path)
    pairs = save("premise,hypothesis,label\na,a,entailment\n", "pairs.csv")
    # Without `site`, only the standard library and the working folder can be imported.
    command = [sys.executable, "-E", "-S", "-c", PROGRAM, sample.url, pairs]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert finished.returncode == 0, finished.stderr
    refusals = ["unknown_system"] * 3 + ["needs_full_install"] * 3
    assert finished.stdout.split() == ["entailment", "entailment", "1.0", *refusals]
