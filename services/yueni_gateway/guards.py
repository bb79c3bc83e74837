"""Who may use the gateway, and how much at once."""

import hmac
import threading
from http import HTTPStatus
from urllib.parse import urlsplit

from flask import Flask, g, request

from yueni.errors import YueniError
from yueni.queue.lanes import Lane
from yueni_gateway import caller
from yueni_gateway.address import is_loopback
from yueni_gateway.parts import parts

_GUARDED = ("/v1/", "/metrics")


def install_guards(app: Flask) -> None:
    app.before_request(_admit)
    app.teardown_request(_leave)


def _admit() -> None:
    if not request.path.startswith(_GUARDED):
        return
    if key := parts().settings.api_key:
        _require_key(key.get_secret_value())
    else:
        _require_this_machine()
    # Metrics matter most when the gateway is full.
    if request.path != "/metrics":
        if caller.lane() is Lane.LONG:
            _take(parts().long_request_slots)
        _take(parts().request_slots)


def _take(slots: threading.Semaphore) -> None:
    if not slots.acquire(blocking=False):
        raise YueniError(
            "overloaded",
            "The gateway is serving all the requests that it can. Try again shortly, or send "
            "pairs in batches or as a job.",
            status=HTTPStatus.TOO_MANY_REQUESTS,
        )
    g.setdefault("slots", []).append(slots)


def _leave(_error: BaseException | None) -> None:
    for slots in g.pop("slots", ()):
        slots.release()


def _require_key(key: str) -> None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), key.encode()):
        raise YueniError(
            "unauthorized",
            "Send this gateway's API key as `Authorization: Bearer KEY`. The command line and "
            "the client read it from YUENI_API_KEY.",
            status=HTTPStatus.UNAUTHORIZED,
        )


def _require_this_machine() -> None:
    """With no key, keep out other sites' pages, even those whose name resolves to loopback."""
    own_page = request.origin in (None, f"{request.scheme}://{request.host}")
    own_site = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    if not (own_page and own_site and is_loopback(urlsplit(request.host_url).hostname or "")):
        raise YueniError(
            "forbidden_origin",
            "With no API key, the gateway answers only requests to localhost that come from no "
            "other site's page. Set YUENI_API_KEY to allow more.",
            status=HTTPStatus.FORBIDDEN,
        )
