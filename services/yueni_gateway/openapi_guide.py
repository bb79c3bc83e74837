"""The reference's tables of labels, columns, formats and settings, made from the code's own."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2

from yueni.formats import answer_columns, columns
from yueni.labels import LABELS
from yueni.search.tac.pairs import CorpusSettings
from yueni.systems.catalog import recipes
from yueni.tasks import TASKS, find_task
from yueni.tasks.annotate import AnnotateSettings

_TEMPLATE = Path(__file__).parent / "templates" / "guide.md"


def render_guide() -> Any:
    """Each part is an attribute, in Markdown."""
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.filters["codes"] = _codes
    facts = {
        "labels": LABELS,
        "pair_texts": columns.TEXT_NAMES,
        "pair_columns": columns.USUAL_NAMES,
        "answer_columns": answer_columns.USUAL_NAMES,
        "formats": {name: find_task(name).formats for name in TASKS},
        "task_settings": {"corpus": CorpusSettings, "annotate": AnnotateSettings},
        "recipe_settings": {name: recipe.settings for name, recipe in recipes().items()},
    }
    return environment.from_string(_TEMPLATE.read_text("utf-8")).make_module(facts)


def _codes(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names) or "None"
