"""Translates texts through any back end: each once, in packs, with a failure kept to its text."""

import re
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import entry_points

from pydantic_core import to_json

from yueni.errors import Unavailable
from yueni.resources import once
from yueni.settings import Settings
from yueni.text.scripts import HIRAGANA, KANJI, KATAKANA
from yueni.verdicts import Problem
from yueni_translation.back_end import Busy, Faltered, Halted, Refused, Translator
from yueni_translation.cache import TranslationCache
from yueni_translation.patience import URGENT_SECONDS, Patience
from yueni_translation.settings import TranslationSettings, misconfigured
from yueni_translation.suspects import Suspects

# What a vendor's JSON may add around each text.
_WRAPPING_BYTES = 12
_JAPANESE = re.compile(f"[{HIRAGANA}{KATAKANA}{KANJI}]")
# A back end that translates this is up, so a fault on the next text is that text's.
_PROBE = "こんにちは。"
_TRIES_ALONE = 4


@dataclass
class _Batch:
    source: str
    urgent: bool
    results: dict[str, str | Problem] = field(default_factory=dict)
    began: float = field(default_factory=time.monotonic)
    # Packs that the back end faltered on. While there are any, no others are sent.
    doubted: list[list[str]] = field(default_factory=list)
    last_fault: Faltered | None = None
    # Once this is set, nothing more is sent.
    stopped_by: Busy | Halted | None = None


class TranslationService:
    def __init__(self, translator: Translator, cache: TranslationCache | None = None) -> None:
        self.back_end = translator.identity
        self._translator = translator
        self._cache = cache
        self._patience = Patience()
        self._suspects = Suspects()

    def translate(
        self, texts: Iterable[str], source: str, *, urgent: bool
    ) -> dict[str, str | Problem]:
        """Raises `Unavailable` if the back end stays busy. What it had done stays in the cache."""
        parts = {
            text: [part.strip() for part in self._translator.split(text) if part.strip()]
            for text in dict.fromkeys(texts)
        }
        distinct = dict.fromkeys(part for each in parts.values() for part in each)
        batch = _Batch(source, urgent)
        if self._cache:
            batch.results |= self._cache.find(distinct, source)
        missing = [part for part in distinct if part not in batch.results]
        self._work_through(list(self._packs(missing)), batch)

        if isinstance(batch.stopped_by, Busy):
            raise Unavailable(
                "translator_unavailable",
                f"The translator {self.back_end} is not available: {batch.stopped_by}. "
                "Try again later.",
            )
        if batch.stopped_by:
            batch.results = dict.fromkeys(missing, self._problem(batch.stopped_by)) | batch.results
        return {text: _join([batch.results[part] for part in each]) for text, each in parts.items()}

    def _packs(self, texts: list[str]) -> Iterator[list[str]]:
        pack: list[str] = []
        used = 0
        for text in texts:
            size = len(to_json(text)) + _WRAPPING_BYTES
            is_full = len(pack) == self._translator.most_texts
            if pack and (is_full or used + size > self._translator.most_bytes):
                yield pack
                pack, used = [], 0
            pack.append(text)
            used += size
        if pack:
            yield pack

    def _work_through(self, packs: list[list[str]], batch: _Batch) -> None:
        with ThreadPoolExecutor(self._translator.concurrency) as pool:
            while packs and not batch.stopped_by:
                taken = list(pool.map(lambda pack: self._offer(pack, batch), packs))
                packs = [pack for pack, is_taken in zip(packs, taken, strict=True) if not is_taken]
                # One at a time, or they would take the blame for each other's faults.
                while batch.doubted and not batch.stopped_by:
                    self._examine(batch.doubted.pop(), batch)

    def _offer(self, pack: list[str], batch: _Batch) -> bool:
        if batch.doubted:
            return False
        if self._suspects.faults(pack):
            batch.doubted.append(pack)
        else:
            self._send(pack, batch)
        return True

    def _examine(self, pack: list[str], batch: _Batch) -> None:
        """Take one step towards telling an outage from a text that the back end cannot bear."""
        faults = self._suspects.faults(pack)
        if faults and len(pack) > 1:
            batch.doubted += _halves(pack)
        elif faults and faults.times >= _TRIES_ALONE:
            cause = f"{faults.last_cause} each time on this text, though it translates others"
            batch.results[pack[0]] = self._problem(cause)
        elif batch.urgent and time.monotonic() - batch.began > URGENT_SECONDS:
            batch.stopped_by = batch.last_fault or Busy("it failed on these texts before")
        else:
            self._probe(batch)
            self._send(pack, batch)

    def _probe(self, batch: _Batch) -> None:
        try:
            with suppress(Refused):
                self._patience.attempt(
                    lambda: self._translator.translate([_PROBE], batch.source), urgent=batch.urgent
                )
        except (Busy, Halted) as failure:
            batch.stopped_by = failure

    def _send(self, pack: list[str], batch: _Batch) -> None:
        def send() -> list[str] | Faltered:
            try:
                return self._translator.translate(pack, batch.source)
            except Faltered as fault:
                # Returned, since it is not to be retried blindly.
                return fault

        if batch.stopped_by:
            return
        try:
            outcome = self._patience.attempt(send, urgent=batch.urgent)
        except (Busy, Halted) as failure:
            batch.stopped_by = failure
        except Refused as failure:
            if len(pack) == 1:
                batch.results[pack[0]] = self._problem(failure)
            else:
                for half in _halves(pack):
                    self._send(half, batch)
        else:
            if isinstance(outcome, Faltered):
                self._suspects.blame(pack, str(outcome))
                batch.doubted.append(pack)
                batch.last_fault = outcome
            else:
                self._suspects.clear(pack)
                self._record(pack, outcome, batch)

    def _record(self, pack: list[str], translations: list[str], batch: _Batch) -> None:
        if len(translations) != len(pack):
            batch.stopped_by = Halted(f"it gave {len(translations)} results for {len(pack)} texts")
            return
        sound = {}
        for text, english in zip(pack, map(str.strip, translations), strict=True):
            if not english or (english == text and _JAPANESE.search(text)):
                batch.results[text] = self._problem("it found no English for this text")
            else:
                sound[text] = english
        batch.results.update(sound)
        if self._cache:
            self._cache.store(sound, batch.source)

    def _problem(self, cause: object) -> Problem:
        message = f"The translator {self.back_end} failed: {cause}."
        return Problem(code="translation_failed", message=message)


def _halves(pack: list[str]) -> tuple[list[str], list[str]]:
    return pack[: len(pack) // 2], pack[len(pack) // 2 :]


def _join(results: list[str | Problem]) -> str | Problem:
    parts = []
    for result in results:
        if isinstance(result, Problem):
            return result
        parts.append(result)
    return " ".join(parts)


def open_service(settings: TranslationSettings) -> TranslationService:
    installed = entry_points(group="yueni.translators")
    if settings.translator not in installed.names:
        known = ", ".join(sorted(installed.names))
        raise misconfigured(f"YUENI_TRANSLATOR is {settings.translator!r}; choose from {known}")
    translator: Translator = installed[settings.translator].load()(settings)
    if not (translator.worth_caching and settings.translation_cache_days):
        return TranslationService(translator)
    # Not in the cache folder: people copy that between machines, and this is users' text.
    path = Settings().data_dir / "translations.sqlite"
    revision = f"#{translator.cache_revision}" if translator.cache_revision else ""
    cache = TranslationCache(path, translator.identity + revision, settings.translation_cache_days)
    return TranslationService(translator, cache)


@once
def configured_service() -> TranslationService:
    return open_service(TranslationSettings())
