"""A LibreTranslate server."""

import html
import re
import threading
import time
from typing import Any

from yueni_translation.back_end import Busy, TranslationFailure
from yueni_translation.settings import TranslationSettings
from yueni_translation.web import Post, WebTranslator

# A 429 has no Retry-After, but names the limit, as in "Slowdown: 20 per 1 minute".
_LIMIT = re.compile(r"([1-9]\d{0,8}) per ([1-9]\d{0,3}) (second|minute|hour|day)")
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}
_MARGIN = 1.1
# The server forgives one offence in this time.
_BAN_SECONDS = 600


class LibreTranslate(WebTranslator):
    name = "libretranslate"
    cache_revision = 1
    # Its operator sets the limits. Small requests end in time even on a CPU.
    most_texts = 16
    most_bytes = 6_000

    def __init__(self, settings: TranslationSettings) -> None:
        super().__init__(settings)
        # Each 429 counts towards a ban, and requests side by side would draw one each.
        if "translator_concurrency" not in settings.model_fields_set:
            self.concurrency = 1
        self._seconds_a_text = 0.0
        self._next_turn = 0.0
        self._lock = threading.Lock()

    def translate(self, texts: list[str], source: str) -> list[str]:
        with self._lock:
            now = time.monotonic()
            if now < self._next_turn:
                raise Busy("its rate limit is reached", self._next_turn - now)
            self._next_turn = now + len(texts) * self._seconds_a_text
        return super().translate(texts, source)

    def request(self, texts: list[str], source: str) -> Post:
        # Plain text would get the source's case and last mark, as in "NHK INTERVIEWED MORI。".
        # HTML does not, and it comes back unescaped.
        escaped = [html.escape(text, quote=False) for text in texts]
        body = {"q": escaped, "source": source, "target": "en", "format": "html"}
        return Post("/translate", {}, body | {"api_key": self.key} if self.key else body)

    def read(self, reply: Any) -> list[str]:
        return reply["translatedText"]  # type: ignore[no-any-return]

    def lasting_cause(self, status: int, body: str) -> str | None:
        if status == 400 and "API key" in body:
            return "the server wants a key. Set YUENI_TRANSLATOR_KEY"
        if status == 400 and "is not supported" in body:
            return "the server has no model for this language"
        return None

    def failure(self, status: int, body: str, retry_after: float | None) -> TranslationFailure:
        if status == 403 and "violations" in body:
            cause = "HTTP 403: the server has banned this address for passing its rate limit"
            return Busy(cause, _BAN_SECONDS)
        if status == 429 and retry_after is None:
            return Busy("HTTP 429: its rate limit is reached", self._slow_down(body))
        return super().failure(status, body, retry_after)

    def _slow_down(self, body: str) -> float:
        """Sit out the limit's period, whose length is returned, and keep to its rate after that."""
        limit = _LIMIT.search(body)
        period = _MARGIN * (int(limit[2]) * _SECONDS[limit[3]] if limit else _SECONDS["minute"])
        with self._lock:
            self._next_turn = time.monotonic() + period
            if limit:
                self._seconds_a_text = max(self._seconds_a_text, period / int(limit[1]))
        return period
