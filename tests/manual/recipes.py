"""Runs docs/recipes.md with the light client and the real frameworks. `make recipes` starts it."""

import os

import pytest

from tests.manual.test_examples import BLOCK, ROOT, succeed

PYTHON = os.environ.get("RECIPES_PYTHON", ROOT / ".venv/recipes/bin/python")
NO_TELEMETRY = {
    "DEEPEVAL_TELEMETRY_OPT_OUT": "1",
    "RAGAS_DO_NOT_TRACK": "true",
    "LANGSMITH_TRACING": "false",
    "LANGSMITH_TRACING_V2": "false",
    "CONFIDENT_API_KEY": "",
}
BLOCKS = BLOCK.findall((ROOT / "docs/recipes.md").read_text())
RECIPES = {file: code for _, file, code in BLOCKS if file}
ENDINGS = {
    "guard.py": "Returns are free within 30 days.\nI am not sure. Let me ask a colleague.\n",
    "guard_stream.py": "Returns are free within 30 days. [Removed: no source says this.]\n",
    "guard_chain.py": "Returns are free within 30 days.\nI am not sure. Let me ask a colleague.\n",
    "ragas_support.py": "supported\nunsupported\n",
}


@pytest.mark.parametrize("file", RECIPES)
def test_a_recipe_does_what_the_page_says(file, gateway, tmp_path):
    (tmp_path / file).write_text(RECIPES[file].replace("http://127.0.0.1:8000", gateway))
    if file.startswith("test_"):
        assert " passed" in succeed([PYTHON, "-m", "pytest", file], tmp_path, **NO_TELEMETRY)
    else:
        assert succeed([PYTHON, file], tmp_path, **NO_TELEMETRY).endswith(ENDINGS[file])
