"""The web page and the API reference. Every asset is served from here."""

from typing import Any, cast

from apiflask import APIBlueprint, APIFlask
from flask import Response, current_app, render_template

blueprint = APIBlueprint("pages", __name__, enable_openapi=False)

# Inline styles are for the score report, which is made to stand alone.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


@blueprint.get("/")
def index() -> str:
    return render_template("index.html")


@blueprint.get("/docs")
def reference() -> str:
    spec: Any = cast(APIFlask, current_app).spec
    return render_template("reference.html", spec=spec)


@blueprint.after_request
def allow_only_own_assets(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    return response
