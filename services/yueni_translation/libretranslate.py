"""A LibreTranslate server."""

from typing import Any

from yueni_translation.web import Post, WebTranslator


class LibreTranslate(WebTranslator):
    name = "libretranslate"
    # Its operator sets the limits. Small requests end in time even on a CPU.
    most_texts = 16
    most_bytes = 6_000

    def request(self, texts: list[str], source: str) -> Post:
        body = {"q": texts, "source": source, "target": "en", "format": "text"}
        return Post("/translate", {}, body | {"api_key": self.key} if self.key else body)

    def read(self, reply: Any) -> list[str]:
        return reply["translatedText"]  # type: ignore[no-any-return]

    def lasting_cause(self, status: int, body: str) -> str | None:
        if status == 400 and "API key" in body:
            return "the server wants a key. Set YUENI_TRANSLATOR_KEY"
        if status == 400 and "is not supported" in body:
            return "the server has no model for this language"
        return None
