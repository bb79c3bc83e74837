"""The gateway's own settings."""

from pathlib import Path

from pydantic import PositiveFloat, PositiveInt, SecretStr

from yueni.settings import Settings


class GatewaySettings(Settings):
    # By default, SQLite in the data folder.
    database_url: SecretStr | None = None
    # Finished jobs are kept until deleted, unless this is set.
    retention_days: PositiveFloat | None = None
    # Requests beyond this many at once get a 429.
    max_requests: PositiveInt = 96
    # How long one stage may take while a caller waits, and on a job's chunk.
    request_timeout: PositiveFloat = 120
    chunk_timeout: PositiveFloat = 3600

    @property
    def ledger_file(self) -> Path:
        return self.data_dir / "ledger.sqlite"
