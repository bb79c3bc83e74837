"""Scores as one HTML file, with no scripts and nothing to fetch."""

import jinja2

from yueni import __version__
from yueni.scoring import wording
from yueni.scoring.answers import AnswerComparison
from yueni.scoring.comparison import Comparison


def render_report(comparison: Comparison | AnswerComparison) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("yueni.scoring", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"percent": wording.percent, "count": "{:,}".format}
    template = "report.html" if isinstance(comparison, Comparison) else "answer_report.html"
    return environment.get_template(template).render(
        comparison=comparison, wording=wording, version=__version__
    )
