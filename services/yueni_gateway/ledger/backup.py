"""Copies the SQLite ledger while it is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from yueni.errors import InvalidInput, Unavailable
from yueni_gateway.settings import GatewaySettings


def back_up(settings: GatewaySettings, copy: Path) -> None:
    if settings.database_url:
        raise InvalidInput("invalid_setting", "YUENI_DATABASE_URL is set; use pg_dump for that.")
    if not settings.ledger_file.is_file():
        raise InvalidInput("no_ledger", f"{settings.ledger_file} is absent. Set YUENI_DATA_DIR.")
    if copy.exists():
        raise InvalidInput("invalid_output", f"{copy} exists already. Choose another name.")
    partial = Path(f"{copy}.partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600, exist_ok=False)
        with closing(sqlite3.connect(settings.ledger_file, timeout=60)) as ledger:
            ledger.execute("VACUUM INTO ?", [str(partial)])
        partial.rename(copy)
    except sqlite3.Error as error:
        raise Unavailable(
            "storage_unavailable",
            f"Could not copy the ledger to {copy}: {error}. The copy needs up to "
            f"{settings.ledger_file.stat().st_size >> 20 or 1:,} MiB of free space.",
        ) from None
    finally:
        partial.unlink(missing_ok=True)
