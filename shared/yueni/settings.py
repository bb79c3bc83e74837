"""Settings, read from `YUENI_*` variables. Each service adds its own on `Environment`."""

from pathlib import Path
from typing import Any, Literal

import platformdirs
from pydantic import Field, PositiveFloat, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from yueni.errors import InvalidInput


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="YUENI_", env_ignore_empty=True, frozen=True)

    def __init__(self, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            prefix = self.model_config["env_prefix"]
            # The value stays out of the message, since it may be a secret.
            findings = (
                f"{prefix}{'_'.join(map(str, each['loc'])).upper()}: {each['msg']}"
                for each in error.errors()
            )
            raise InvalidInput("invalid_setting", "; ".join(findings)) from None


class Settings(Environment):
    cache_dir: Path = Field(default_factory=lambda: platformdirs.user_cache_path("yueni"))
    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("yueni"))
    redis_url: SecretStr | None = None
    api_key: SecretStr | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    # Comma-separated; by default every installed service.
    services: str | None = None
    # A worker that gives no sign of life for this many seconds counts as frozen.
    worker_timeout: PositiveFloat = 30
    # A ready worker touches this file every few seconds, for a container's health check.
    health_file: Path | None = None
