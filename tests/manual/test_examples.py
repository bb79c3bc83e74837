"""Runs the manual's `sh` and `python` blocks. A `console` block needs what is not at hand."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PROGRAMS = {
    "sh": ["bash", "-e", "-c"],
    "python": [sys.executable, "-c"],
}
STRICT_CURL = 'curl() { command curl --fail-with-body "$@"; }\n'


def examples(page):
    blocks = BLOCK.findall(page.read_text())
    return [(kind, code) for kind, file, code in blocks if kind in PROGRAMS and not file]


def succeed(command, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, **variables}
    finished = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300
    )
    assert finished.returncode == 0, f"{command[-1]}\n{finished.stdout}\n{finished.stderr}"
    return finished.stdout


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run(page, gateway, tmp_path):
    for kind, code in examples(page):
        prelude = STRICT_CURL if kind == "sh" else ""
        succeed(
            [*PROGRAMS[kind], prelude + code.replace("http://127.0.0.1:8000", gateway)], tmp_path
        )


@pytest.mark.slow
def test_the_worked_example_adds_a_stage(tmp_path):
    page = (ROOT / "docs/architecture.md").read_text()
    for _, file, code in BLOCK.findall(page):
        if file:
            (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file).write_text(code)
    succeed(["pip", "install", "--quiet", "--target", "installed", "."], tmp_path)
    command, printed = re.search(r"\$ (yueni .*verbatim)\n(.*\n)", page).groups()
    assert succeed(["bash", "-c", command], tmp_path, PYTHONPATH="installed") == printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.slow
def test_the_wheel_holds_every_file_of_the_packages(tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    kept = ["pyproject.toml", "README.md", "LICENSE", "shared", "services"]
    succeed(["cp", "-R", *kept, str(source)], ROOT)
    succeed(["pip", "install", "--quiet", "--no-deps", "--target", "out", "./source"], tmp_path)
    for root in (ROOT / "shared", ROOT / "services"):
        for file in root.glob("yueni*/**/*.*"):
            if "__pycache__" not in file.parts and ".egg-info" not in str(file):
                assert (tmp_path / "out" / file.relative_to(root)).exists()
