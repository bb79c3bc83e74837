"""DeepL's API, free or paid."""

from typing import Any

from yueni_translation.web import QUOTA_SPENT, Post, WebTranslator


class DeepL(WebTranslator):
    name = "deepl"
    needs_key = True
    most_texts = 50
    # The whole request may have 128 KiB.
    most_bytes = 120_000

    def default_url(self) -> str:
        return "https://api-free.deepl.com" if self.key.endswith(":fx") else "https://api.deepl.com"

    def request(self, texts: list[str], source: str) -> Post:
        body = {"text": texts, "source_lang": source.upper(), "target_lang": "EN-US"}
        return Post("/v2/translate", {"Authorization": f"DeepL-Auth-Key {self.key}"}, body)

    def read(self, reply: Any) -> list[str]:
        return [each["text"] for each in reply["translations"]]

    def lasting_cause(self, status: int, body: str) -> str | None:
        return QUOTA_SPENT if status == 456 else None
