"""Azure Translator v3, the successor of the paper's Bing."""

from typing import Any

from yueni_translation.settings import TranslationSettings
from yueni_translation.web import QUOTA_SPENT, Post, WebTranslator

_UNKNOWN_LANGUAGE_CODES = ("400019", "400035", "400036")


class Azure(WebTranslator):
    name = "azure"
    needs_key = True
    most_texts = 1_000
    # The limit is 50,000 characters, but the free tier allows only about 33,300 a minute.
    most_bytes = 30_000

    def __init__(self, settings: TranslationSettings) -> None:
        super().__init__(settings)
        self._headers = {"Ocp-Apim-Subscription-Key": self.key}
        if settings.translator_region:
            self._headers["Ocp-Apim-Subscription-Region"] = settings.translator_region

    def default_url(self) -> str:
        return "https://api.cognitive.microsofttranslator.com"

    def request(self, texts: list[str], source: str) -> Post:
        path = f"/translate?api-version=3.0&from={source}&to=en"
        return Post(path, self._headers, [{"Text": text} for text in texts])

    def read(self, reply: Any) -> list[str]:
        return [each["translations"][0]["text"] for each in reply]

    def lasting_cause(self, status: int, body: str) -> str | None:
        if status == 401:
            return "the key was refused. Check YUENI_TRANSLATOR_KEY and YUENI_TRANSLATOR_REGION"
        if status == 403 and "403001" in body:
            return QUOTA_SPENT
        if status == 400 and any(code in body for code in _UNKNOWN_LANGUAGE_CODES):
            return "it does not know this language"
        return None
