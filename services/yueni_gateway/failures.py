"""Gives every failure the one JSON shape."""

import errno
import logging
from http import HTTPStatus

from apiflask import APIFlask, HTTPError
from flask import Response, jsonify, request
from pydantic import ValidationError
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from yueni import limits
from yueni.errors import InvalidInput, TooLarge, Unavailable, YueniError
from yueni.schema import Model, describe_invalid
from yueni.verdicts import Problem
from yueni_gateway import metrics

_ORDINARY_ANSWERS = ("not_ready", "no_labels")

log = logging.getLogger(__name__)


class Failure(Model):
    error: Problem


def install_failure_handlers(app: APIFlask) -> None:
    for kind in (Exception, HTTPError):
        app.register_error_handler(kind, _respond)


def _respond(cause: Exception) -> Response:
    error = _explain(cause)
    if error.code not in _ORDINARY_ANSWERS:
        metrics.ERRORS.labels(error.code).inc()
    response = jsonify(Failure(error=Problem(code=error.code, message=error.message)))
    response.status_code = error.status
    if error.status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response.headers["Retry-After"] = "1"
    elif error.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif isinstance(cause, MethodNotAllowed):
        response.allow.update(cause.valid_methods or ())
    return response


def _explain(error: BaseException) -> YueniError:
    match error:
        case YueniError():
            return error
        case HTTPError(__context__=ValidationError() as invalid):
            return InvalidInput("invalid_request", describe_invalid(invalid.errors()))
        case HTTPException(code=HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
            return TooLarge(
                "too_large",
                f"The request is too large. A JSON body may hold {limits.BODY_BYTES >> 20} MiB, "
                f"and a file {limits.FILE_BYTES >> 20} MiB. Split it, or submit a job.",
            )
        case HTTPException(code=int(status)):
            message = f"{request.method} {request.path}: {error.name}. /docs lists the API."
            return YueniError(error.name.lower().replace(" ", "_"), message, status=status)
        case OperationalError() | OSError(errno=errno.ENOSPC | errno.EDQUOT):
            log.error("storage failed", exc_info=error)
            return Unavailable(
                "storage_unavailable",
                "The gateway's disk is full or its database is down, so nothing was changed. "
                "Free some space or restore the database, then try again.",
            )
    log.error("request failed", exc_info=error)
    return YueniError("internal_error", "The gateway failed. Its log has the details.")
