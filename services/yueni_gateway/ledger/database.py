"""Opens SQLite or PostgreSQL, and brings its schema up to date."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from filelock import FileLock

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
    if sqlite:
        sa.event.listen(database, "connect", _configure_sqlite)
    # Gateways that start together must not migrate together.
    with FileLock(f"{url.database}.lock") if sqlite else nullcontext():
        _migrate(database)
    return database


def _configure_sqlite(connection: Any, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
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
