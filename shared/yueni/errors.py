"""Failures that users are meant to read: a stable code, and a message with the cause and fix."""

from http import HTTPStatus


class YueniError(Exception):
    status: int = HTTPStatus.INTERNAL_SERVER_ERROR

    def __init__(self, code: str, message: str, *, status: int | None = None) -> None:
        super().__init__(code, message)
        self.status = status or self.status
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class InvalidInput(YueniError):
    status = HTTPStatus.UNPROCESSABLE_ENTITY


class TooLarge(InvalidInput):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class NotFound(YueniError):
    status = HTTPStatus.NOT_FOUND


class Conflict(YueniError):
    status = HTTPStatus.CONFLICT


class Unavailable(YueniError):
    """Worth trying again later. A job waits and does so by itself."""

    status = HTTPStatus.SERVICE_UNAVAILABLE


class WorkerLost(Unavailable):
    """A worker died, or hung, while it held this batch."""


class Abandoned(Unavailable):
    def __init__(self) -> None:
        super().__init__("abandoned", "Nobody waits for this work any more.")


def error_for_status(status: int, code: str, message: str) -> YueniError:
    """Rebuild an error that crossed the queue or HTTP."""
    kinds = (InvalidInput, TooLarge, NotFound, Conflict, Unavailable)
    kind = next((kind for kind in kinds if kind.status == status), YueniError)
    return kind(code, message, status=status)
