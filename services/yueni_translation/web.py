"""What the back ends that call a web service share."""

import hashlib
import re
from abc import abstractmethod
from contextlib import suppress
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from pydantic_core import to_json
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from yueni.client.session import open_session
from yueni.schema import adapter
from yueni_translation.back_end import (
    Busy,
    Faltered,
    Halted,
    Refused,
    TranslationFailure,
    Translator,
)
from yueni_translation.settings import TranslationSettings, misconfigured

_PASSING_ERRORS = (
    requests.ConnectionError,
    requests.Timeout,
    requests.exceptions.ChunkedEncodingError,
)
KEY_REFUSED = "the key was refused. Check YUENI_TRANSLATOR_KEY"
QUOTA_SPENT = "the quota is spent. Raise it, or choose another translator"


class Post(NamedTuple):
    path: str
    headers: dict[str, str]
    body: object


class WebTranslator(Translator):
    name: str
    needs_key = False

    def __init__(self, settings: TranslationSettings) -> None:
        self.key = settings.translator_key.get_secret_value() if settings.translator_key else ""
        if self.needs_key and not self.key:
            raise settings.missing("translator_key")
        if not re.fullmatch(r"[ -~]*", self.key):
            raise misconfigured("YUENI_TRANSLATOR_KEY holds a character that no key has")
        self._url = str(settings.translator_url or self.default_url()).rstrip("/")
        if not self._url:
            raise settings.missing("translator_url")
        self.identity = self.name
        if settings.translator_url:
            # Servers differ in their models, but an address is not for callers to see.
            self.identity += f"@{hashlib.sha256(self._url.encode()).hexdigest()[:8]}"
        self.concurrency = settings.translator_concurrency
        self._timeout = settings.translator_timeout
        self._session = open_session(self._url, api_key=None)
        self._session.headers["Content-Type"] = "application/json; charset=UTF-8"

    def default_url(self) -> str:
        return ""

    @abstractmethod
    def request(self, texts: list[str], source: str) -> Post: ...

    @abstractmethod
    def read(self, reply: Any) -> list[str]:
        """The translations in the JSON of a successful reply."""

    def lasting_cause(self, status: int, body: str) -> str | None:
        """Why no request would succeed, where only the vendor's own codes can tell."""
        return None

    def translate(self, texts: list[str], source: str) -> list[str]:
        post = self.request(texts, source)
        try:
            # A redirect would carry the key and the texts to an address that nobody chose.
            response = self._session.post(
                _address(self._url, post.path),
                data=to_json(post.body),
                headers=post.headers,
                timeout=self._timeout,
                allow_redirects=False,
            )
        except requests.exceptions.SSLError:
            raise Halted("the TLS connection failed. Check YUENI_TRANSLATOR_URL") from None
        except _PASSING_ERRORS as error:
            raise Faltered(f"no answer ({type(error).__name__})") from None
        if response.status_code != HTTPStatus.OK:
            raise self.failure(response.status_code, response.text, _retry_after(response))
        try:
            reply = response.json()
            if isinstance(reply, dict) and (stated := reply.get("error")):
                raise self.failure(_status_of(stated), response.text, _retry_after(response))
            translations: list[str] = adapter(list[str]).validate_python(self.read(reply))
        except (ValueError, LookupError, TypeError):
            raise Halted("the reply is not a translation. Check YUENI_TRANSLATOR_URL") from None
        return translations

    def failure(self, status: int, body: str, retry_after: float | None) -> TranslationFailure:
        # Vendors echo keys and texts in their messages, so those are never passed on.
        if cause := self.lasting_cause(status, body):
            return Halted(f"HTTP {status}: {cause}")
        if status == HTTPStatus.OK:
            return Faltered("it answers with an error. If that lasts, check YUENI_TRANSLATOR_URL")
        if status in (408, 409, 429) or status >= 500:
            is_rate_limit = status in (429, 529) or retry_after
            return (Busy if is_rate_limit else Faltered)(f"HTTP {status}", retry_after)
        if status in (400, 413, 422):
            return Refused(f"HTTP {status}: it refused this text")
        if status in (401, 403):
            return Halted(f"HTTP {status}: {KEY_REFUSED}")
        return Halted(f"HTTP {status}. Check YUENI_TRANSLATOR_URL")


def _address(base: str, path: str) -> str:
    """Either may have a query, as Azure OpenAI's base does."""
    root, rest = urlsplit(base), urlsplit(path)
    query = "&".join(filter(None, (root.query, rest.query)))
    return root._replace(path=root.path.rstrip("/") + rest.path, query=query).geturl()


def _status_of(error: object) -> int:
    """The status that an error in the body of a 200 stands for, or 200 if it names none."""
    code = str(error.get("code")) if isinstance(error, dict) else ""
    return int(code) if re.fullmatch(r"[45]\d\d", code) else HTTPStatus.OK


def _retry_after(response: requests.Response) -> float | None:
    with suppress(KeyError, ValueError):
        return int(response.headers["Retry-After-Ms"]) / 1000
    with suppress(KeyError, InvalidHeader):
        return Retry().parse_retry_after(response.headers["Retry-After"])
    return None
