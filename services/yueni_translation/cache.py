"""Translations on disk, so that no text is paid for twice and reruns agree."""

import hashlib
import sqlite3
import threading
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from pydantic_core import to_json

_SCHEMA = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS translations (key BLOB PRIMARY KEY, english TEXT, stored REAL);
CREATE INDEX IF NOT EXISTS by_age ON translations (stored);
"""


class TranslationCache:
    def __init__(self, path: Path, back_end: str, days: float) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        self._database = sqlite3.connect(path, timeout=60, check_same_thread=False)
        self._database.executescript(_SCHEMA)
        self._back_end = back_end
        self._lifetime = days * 24 * 60 * 60
        self._lock = threading.Lock()

    def find(self, texts: Iterable[str], source: str) -> dict[str, str]:
        with self._lock, self._database as database:
            oldest = time.time() - self._lifetime
            database.execute("DELETE FROM translations WHERE stored < ?", (oldest,))
            query = "SELECT english FROM translations WHERE key = ?"
            return {
                text: english
                for text in texts
                for (english,) in database.execute(query, (self._key(text, source),))
            }

    def store(self, translations: Mapping[str, str], source: str) -> None:
        now = time.time()
        rows = [(self._key(text, source), english, now) for text, english in translations.items()]
        with self._lock, self._database as database:
            database.executemany("INSERT OR IGNORE INTO translations VALUES (?, ?, ?)", rows)

    def _key(self, text: str, source: str) -> bytes:
        return hashlib.sha256(to_json([self._back_end, source, text])).digest()
