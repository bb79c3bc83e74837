"""Scores as one HTML file, with no scripts and nothing to fetch."""

from importlib.resources import files

import jinja2

from yueni import __version__
from yueni.scoring.comparison import Comparison
from yueni_cli import score_view


def render_report(comparison: Comparison) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"percent": score_view.percent, "count": "{:,}".format}
    template = files("yueni_cli").joinpath("score_report.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        comparison=comparison, view=score_view, version=__version__
    )
