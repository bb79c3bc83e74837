"""Keeps a SQLite ledger from filling its disk, since SQLite needs room even to delete.

Jobs and systems stop growing while some room is left. In case something else takes that, a reserve
file holds as much again, and gives way to a deletion.
"""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import OperationalError

from yueni.errors import Unavailable

ROOM_BYTES = 16 * 2**20
DISK_FULL = "The gateway's disk is full. Delete some jobs, or free other space."
_PAGES_AT_ONCE = 256


def file_of(database: sa.Engine) -> Path | None:
    return Path(str(database.url.database)) if database.dialect.name == "sqlite" else None


def has_room(database: sa.Engine, size: int = 0) -> bool:
    if not (file := file_of(database)):
        return True
    free = shutil.disk_usage(file.parent).free
    # What is written goes first to the journal, and then to the file.
    if free >= ROOM_BYTES + 2 * size:
        return True
    with database.connect() as connection:
        reusable = _pragma(connection, "freelist_count") * _pragma(connection, "page_size")
        for_journal = free + Path(f"{file}-wal").stat().st_size
    return for_journal >= ROOM_BYTES // 4 + size and free + reusable >= ROOM_BYTES + 2 * size


def require_room(database: sa.Engine, size: int = 0) -> None:
    if not has_room(database, size):
        raise Unavailable("storage_unavailable", DISK_FULL)


def prepare_to_open(file: Path) -> None:
    """Even opening the ledger takes some room."""
    if shutil.disk_usage(file.parent).free < ROOM_BYTES // 4:
        _reserve(file).unlink(missing_ok=True)
    _keep_reserve(file)


def _keep_reserve(file: Path) -> None:
    reserve = _reserve(file)
    if shutil.disk_usage(file.parent).free >= 2 * ROOM_BYTES and not reserve.exists():
        with suppress(OSError):
            # Zeros would take no room on a file system that compresses.
            reserve.write_bytes(os.urandom(ROOM_BYTES))


def even_if_full(database: sa.Engine, write: Callable[[sa.Connection], object]) -> None:
    """Make a change that stops or removes work."""
    try:
        with database.begin() as connection:
            write(connection)
    except OperationalError:
        if not (file := file_of(database)):
            raise
        _reserve(file).unlink(missing_ok=True)
        with database.begin() as connection:
            # Some builds overwrite what they delete, which takes as much room again.
            connection.exec_driver_sql("PRAGMA secure_delete=OFF")
            connection.detach()
            _pragma(connection, "wal_checkpoint(TRUNCATE)")
            write(connection)


def give_back(database: sa.Engine) -> None:
    """Return the pages that deletions freed to the file system, if the ledger was made for that."""
    if not (file := file_of(database)):
        return
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(file, timeout=60)) as ledger:
        [(shrinks,)] = ledger.execute("PRAGMA auto_vacuum")
        [(free_pages,)] = ledger.execute("PRAGMA freelist_count")
        if shrinks and free_pages >= _PAGES_AT_ONCE:
            for _ in range(0, free_pages, _PAGES_AT_ONCE):
                ledger.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
            ledger.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    _keep_reserve(file)


def _reserve(file: Path) -> Path:
    return Path(f"{file}.reserve")


def _pragma(connection: sa.Connection, name: str) -> int:
    return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())
