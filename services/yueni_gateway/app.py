"""Builds the Flask application."""

import logging
import pkgutil
import re
import time
import uuid
from http import HTTPStatus
from importlib import import_module
from typing import Any

from apiflask import APIFlask
from flask import Request, Response, g, request
from flask.json.provider import JSONProvider
from pydantic_core import from_json, to_json

from yueni import __version__, limits
from yueni.errors import YueniError
from yueni.logs import request_id
from yueni_gateway import metrics, views
from yueni_gateway.failures import install_failure_handlers
from yueni_gateway.guards import install_guards
from yueni_gateway.openapi import complete_spec
from yueni_gateway.parts import Parts

_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)

log = logging.getLogger(__name__)


class _StrictJson(JSONProvider):
    """pydantic's parser bounds nesting and refuses broken surrogates, which Python's does not."""

    def dumps(self, obj: Any, **_: Any) -> str:
        return to_json(obj).decode()

    def loads(self, s: str | bytes, **_: Any) -> Any:
        return from_json(s, allow_inf_nan=False)


class _Request(Request):
    def on_json_loading_failed(self, e: ValueError | None) -> Any:
        message = f"The body is not valid UTF-8 JSON: {e}."
        raise YueniError("invalid_json", message, status=HTTPStatus.BAD_REQUEST)


def create_app(parts: Parts) -> APIFlask:
    app = APIFlask(
        "yueni_gateway", title="Yueni", version=__version__, docs_path=None, json_errors=False
    )
    app.extensions["yueni"] = parts
    app.json = _StrictJson(app)
    app.request_class = _Request
    app.config.update(MAX_CONTENT_LENGTH=limits.BODY_BYTES, OPENAPI_VERSION="3.1.0")
    app.spec_processor(complete_spec)
    app.before_request(_begin)
    app.after_request(_end)
    install_guards(app)
    install_failure_handlers(app)
    for module in pkgutil.iter_modules(views.__path__, f"{views.__name__}."):
        app.register_blueprint(import_module(module.name).blueprint)
    return app


def _begin() -> None:
    g.began = time.perf_counter()
    given = request.headers.get("X-Request-ID", "")
    request_id.set(given if _REQUEST_ID.fullmatch(given) else uuid.uuid4().hex)


def _end(response: Response) -> Response:
    seconds = time.perf_counter() - g.began
    route = f"{request.method} {request.url_rule}" if request.url_rule else "unknown"
    metrics.REQUEST_SECONDS.labels(route, response.status_code).observe(seconds)
    fields = {"route": route, "status": response.status_code, "seconds": round(seconds, 4)}
    log.log(
        logging.DEBUG if request.method == "GET" else logging.INFO,
        "request",
        extra={"fields": fields},
    )
    response.headers["X-Request-ID"] = request_id.get() or ""
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
