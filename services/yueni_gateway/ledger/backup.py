"""Copies the SQLite ledger while it is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from yueni.errors import InvalidInput
from yueni_gateway.settings import GatewaySettings


def back_up(settings: GatewaySettings, copy: Path) -> None:
    if settings.database_url:
        raise InvalidInput("invalid_setting", "YUENI_DATABASE_URL is set; use pg_dump for that.")
    if not settings.ledger_file.is_file():
        raise InvalidInput("no_ledger", f"{settings.ledger_file} is absent. Set YUENI_DATA_DIR.")
    copy.touch(mode=0o600, exist_ok=False)
    with closing(sqlite3.connect(settings.ledger_file, timeout=60)) as ledger:
        ledger.execute("VACUUM INTO ?", [str(copy)])
