"""What a translation back end is. Packing, caching and retrying are done for it."""

from abc import ABC, abstractmethod

from yueni.text.normalization import pieces
from yueni_translation.settings import TranslationSettings


class TranslationFailure(Exception):
    """Its message reaches users and logs, so it holds no key."""


class Busy(TranslationFailure):
    """Worth sending again."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Faltered(Busy):
    """A server's error or a time-out, which an outage or one of these texts may have caused."""


class Refused(TranslationFailure):
    """One of these texts is at fault. The others are sent again without it."""


class Halted(TranslationFailure):
    """No text would fare better: a bad key, spent quota or wrong address."""


class Translator(ABC):
    # Names all that moves its output. It is part of each signature and cache key.
    identity: str
    # The most that one call of `translate` gets; bytes are counted as UTF-8 JSON.
    most_texts = 50
    most_bytes = 30_000
    # Calls that one batch may have under way at once.
    concurrency = 1
    worth_caching = True
    # Raised when a fix here makes what was cached before unfit for use.
    cache_revision = 0

    @abstractmethod
    def __init__(self, settings: TranslationSettings) -> None:
        """Check the settings and load resources. This runs once, as the worker starts."""

    @abstractmethod
    def translate(self, texts: list[str], source: str) -> list[str]:
        """The English of each text, in order. `source` is an ISO 639 code. Threads share this."""

    def split(self, text: str) -> list[str]:
        """The parts of a text that are translated one by one, and then joined with spaces."""
        return [piece for _, piece in pieces(text, 2_000)]
