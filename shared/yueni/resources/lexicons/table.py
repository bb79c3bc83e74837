"""A read-only map from (section, key) to strings, in SQLite.

It opens at once, and processes that read it share its pages instead of each holding a copy.
"""

import gc
import sqlite3
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import lru_cache
from pathlib import Path

from yueni.resources import cached_folder

# A section, a key, and one more value for that key.
Entry = tuple[str, str, str]

_FILE = "table.sqlite"
_SEPARATOR = "\t"
_REMEMBERED_KEYS = 2**15


class Table:
    def __init__(self, name: str, read_entries: Callable[[], Iterable[Entry]]) -> None:
        """Open the table `name`, compiling it from `read_entries` if the cache lacks it."""
        folder = cached_folder(name, lambda folder: _write(folder / _FILE, read_entries()))
        address = f"{(folder / _FILE).resolve().as_uri()}?immutable=1"
        self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._database.execute(f"PRAGMA mmap_size = {2**28}")
        self._lock = threading.Lock()
        self.get = lru_cache(_REMEMBERED_KEYS)(self._read)

    def _read(self, section: str, key: str) -> tuple[str, ...]:
        with self._lock:
            row = self._database.execute(
                "SELECT items FROM entries WHERE section = ? AND key = ?", (section, key)
            ).fetchone()
        # Callers keep many sets of the same few words, which then share one copy of each.
        return tuple(map(sys.intern, row[0].split(_SEPARATOR))) if row else ()


def _write(path: Path, entries: Iterable[Entry]) -> None:
    sections: dict[str, dict[str, str]] = defaultdict(dict)
    for section, key, value in entries:
        items = sections[section]
        items[key] = f"{items[key]}{_SEPARATOR}{value}" if key in items else value
    # NLTK's readers leave hundreds of megabytes in reference cycles.
    gc.collect()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "CREATE TABLE entries (section, key, items, PRIMARY KEY (section, key)) WITHOUT ROWID"
        )
        for section, items in sorted(sections.items()):
            rows = ((section, key, items[key]) for key in sorted(items))
            database.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
