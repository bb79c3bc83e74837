"""Opens SQLite or PostgreSQL, and brings its schema up to date."""

import sqlite3
import stat
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from filelock import FileLock
from sqlalchemy import exc

from yueni_gateway.ledger.room import ROOM_BYTES, file_of, prepare_to_open
from yueni_gateway.settings import GatewaySettings

_MIGRATION_LOCK = int.from_bytes(b"yueni")


def open_database(settings: GatewaySettings) -> sa.Engine:
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    if settings.database_url:
        url = sa.make_url(settings.database_url.get_secret_value())
    else:
        url = sa.URL.create("sqlite", database=str(settings.ledger_file))
    sqlite = url.get_backend_name() == "sqlite"
    database = sa.create_engine(
        url,
        # Parameters hold users' text, and would otherwise be quoted in errors.
        hide_parameters=True,
        pool_pre_ping=not sqlite,
        max_overflow=25,
        connect_args={"timeout": 60} if sqlite else {},
    )
    if file := file_of(database):
        sa.event.listen(database, "connect", _configure_sqlite)
        # Gateways that start together must not migrate together.
        with FileLock(f"{file}.lock"):
            _prepare_file(file)
            _migrate(database)
    else:
        _migrate(database)
    return database


def is_outage(error: BaseException) -> bool:
    """Whether the database may take the same statement later."""
    if isinstance(error, exc.OperationalError):
        # SQLite also files a statement that it does not understand under this class.
        return getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR
    return isinstance(error, exc.TimeoutError | exc.InterfaceError)


def _prepare_file(file: Path) -> None:
    prepare_to_open(file)
    if not file.exists():
        # SQLite gives its journal the mode of this file.
        file.touch(mode=0o600)
        with closing(sqlite3.connect(file)) as new:
            # Only an empty database takes this setting, which lets it shrink.
            new.execute("PRAGMA auto_vacuum=INCREMENTAL")
    for path in (file, Path(f"{file}-wal"), Path(f"{file}-shm")):
        with suppress(FileNotFoundError, PermissionError):
            if path.stat().st_mode & stat.S_IROTH:
                path.chmod(0o600)


def _configure_sqlite(connection: Any, _record: object) -> None:
    journal_limit = f"journal_size_limit={ROOM_BYTES // 2}"
    for pragma in ("journal_mode=WAL", journal_limit, "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(database: sa.Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")))
    with database.begin() as connection:
        if database.dialect.name == "sqlite":
            # The driver begins no transaction for DDL, and half a migration cannot be resumed.
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
