"""Trained systems, stored by content hash and found by name."""

import hashlib
from collections.abc import Mapping
from functools import lru_cache

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from yueni.errors import InvalidInput, NotFound
from yueni.systems.catalog import Catalog
from yueni.systems.trained import TrainedSystem
from yueni_gateway.ledger.removal import write_even_if_full
from yueni_gateway.ledger.room import even_if_full, give_back, require_room
from yueni_gateway.ledger.tables import jobs, system_files, systems


def store_system(connection: sa.Connection, name: str, content: bytes) -> None:
    digest = hashlib.sha256(content).hexdigest()
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    file = insert(system_files).values(digest=digest, content=content)
    connection.execute(file.on_conflict_do_nothing())
    entry = insert(systems).values(name=name, digest=digest)
    connection.execute(
        entry.on_conflict_do_update(index_elements=["name"], set_={"digest": digest})
    )


def drop_unused_files(connection: sa.Connection) -> None:
    """Remove the files that have no name, and that no job began with."""
    pins = connection.scalars(sa.select(jobs.c.pinned).where(jobs.c.finished.is_(None)))
    pinned = {digest for by_name in pins for digest in by_name.values()}
    digest = system_files.c.digest
    unused = digest.not_in(sa.select(systems.c.digest)) & digest.not_in(pinned)
    connection.execute(system_files.delete().where(unused))


class SystemStore:
    def __init__(self, database: sa.Engine) -> None:
        self._database = database
        self._open = lru_cache(maxsize=16)(self._read)

    def digests(self) -> dict[str, str]:
        with self._database.connect() as connection:
            return {name: digest for name, digest in connection.execute(systems.select())}  # noqa: C416

    def catalog(self, pinned: dict[str, str] | None = None) -> Catalog:
        """Finds the stored systems. With `pinned`, it notes the version of each that it finds."""

        def find_trained(name: str) -> TrainedSystem | None:
            digest = self.digests().get(name)
            if digest and pinned is not None:
                digest = pinned.setdefault(name, digest)
            return self._open(digest) if digest else None

        return Catalog(find_trained)

    def catalog_as_of(self, pinned: Mapping[str, str]) -> Catalog:
        return Catalog(lambda name: self._open(pinned[name]) if name in pinned else None)

    def put(self, name: str, content: bytes) -> None:
        require_room(self._database, len(content))
        with self._database.begin() as connection:
            store_system(connection, name, content)

    def content(self, name: str) -> bytes:
        return self._content(self._digest(name))

    def delete(self, name: str) -> None:
        self._digest(name)
        write_even_if_full(self._database, systems.delete().where(systems.c.name == name))
        even_if_full(self._database, drop_unused_files)
        give_back(self._database)

    def _digest(self, name: str) -> str:
        if digest := self.digests().get(name):
            return digest
        raise NotFound("unknown_system", f"No trained system is stored as {name!r}.")

    def _content(self, digest: str) -> bytes:
        query = sa.select(system_files.c.content).where(system_files.c.digest == digest)
        with self._database.connect() as connection:
            content: bytes | None = connection.scalar(query)
        if content is None:
            raise InvalidInput(
                "unknown_system", "The system was removed as the job was submitted. Submit again."
            )
        return content

    def _read(self, digest: str) -> TrainedSystem:
        return TrainedSystem.parse(self._content(digest), "The stored system")
