"""The web page and the API reference. Every asset is served from here."""

from importlib.resources import files
from pathlib import Path

from apiflask import APIBlueprint
from flask import Response, render_template, send_from_directory

from yueni import limits

blueprint = APIBlueprint("pages", __name__, enable_openapi=False)

# Inline styles are for the score report, which is made to stand alone. The viewer has inline icons.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'"
)


@blueprint.get("/")
def index() -> str:
    return render_template("index.html", limits=limits)


@blueprint.get("/docs")
def reference() -> str:
    return render_template("reference.html")


@blueprint.get("/viewer/<name>")
def viewer_file(name: str) -> Response:
    return send_from_directory(_folder("flask_swagger_ui") / "dist", name)


@blueprint.get("/colours.css")
def colours() -> Response:
    return send_from_directory(_folder("yueni.scoring"), "colours.css")


@blueprint.after_request
def allow_only_own_assets(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    return response


def _folder(package: str) -> Path:
    return Path(str(files(package)))
