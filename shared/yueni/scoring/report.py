"""Scores as one HTML file, with no scripts and nothing to fetch."""

from importlib.resources import files

import jinja2

from yueni import __version__
from yueni.scoring import wording
from yueni.scoring.comparison import Comparison


def render_report(comparison: Comparison) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"percent": wording.percent, "count": "{:,}".format}
    template = files("yueni.scoring").joinpath("report.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        comparison=comparison, wording=wording, version=__version__
    )
