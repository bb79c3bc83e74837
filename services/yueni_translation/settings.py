from pydantic import Field, HttpUrl, SecretStr
from pydantic_settings import SettingsConfigDict

from yueni.errors import YueniError
from yueni.settings import Environment


class TranslationSettings(Environment):
    model_config = SettingsConfigDict(hide_input_in_errors=True, str_strip_whitespace=True)

    # A name in the entry point group `yueni.translators`.
    translator: str = "gloss"
    translator_url: HttpUrl | None = None
    translator_key: SecretStr | None = None
    translator_region: str | None = None
    translator_model: str | None = None
    translator_prefix: str | None = None
    translator_timeout: float = Field(30, gt=0)
    translator_concurrency: int = Field(4, ge=1)
    translation_cache_days: float = Field(30, ge=0)

    def missing(self, name: str) -> YueniError:
        return misconfigured(f"The translator {self.translator!r} needs YUENI_{name.upper()}")


def misconfigured(cause: str) -> YueniError:
    return YueniError("translator_misconfigured", f"{cause}. See docs/translation.md.")
