"""Settings, read from `YUENI_*` variables. Each service adds its own on `Environment`."""

from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="YUENI_", env_ignore_empty=True, frozen=True)


class Settings(Environment):
    cache_dir: Path = Field(default_factory=lambda: platformdirs.user_cache_path("yueni"))
    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("yueni"))
    redis_url: SecretStr | None = None
    api_key: SecretStr | None = None
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    # Comma-separated; by default every installed service.
    services: str | None = None
