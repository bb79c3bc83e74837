"""Judges single pairs that arrive together as one batch, which a model runs much faster."""

import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field

from yueni.contracts.documents import is_document
from yueni.contracts.judging import InputPair, JudgeOptions
from yueni.engine import Engine
from yueni.errors import Unavailable, WorkerLost
from yueni.text.language import detect_language
from yueni.verdicts import Unjudged, Verdict

# With two batches in flight, the workers have one to run while the other travels.
_IN_FLIGHT = 2
# A longer pair is slow enough to hold up the others, and gains nothing from their company.
_SHORT_CHARACTERS = 1500
# The longest that a few pairs wait for more, while a larger batch is in flight.
_GATHER_SECONDS = 0.5


@dataclass
class _Ticket:
    pair: InputPair
    result: Future[Verdict | Unjudged | None] = field(default_factory=Future)


@dataclass
class _Group:
    """The requests that have the same options."""

    waiting: list[_Ticket] = field(default_factory=list)
    # The size of each batch in flight.
    in_flight: list[int] = field(default_factory=list)

    def has_room(self) -> bool:
        return len(self.in_flight) < _IN_FLIGHT

    def is_due(self) -> bool:
        """A small batch would only queue behind a larger one, so it may as well go on growing."""
        return self.has_room() and len(self.waiting) >= sum(self.in_flight)


class Batcher:
    """A lone request goes at once. A batch is whatever gathered while the last ones ran."""

    def __init__(self, engine: Engine, callers_engine: Callable[[], Engine]) -> None:
        self._engine = engine
        self._callers_engine = callers_engine
        self._changed = threading.Condition()
        self._groups: dict[JudgeOptions, _Group] = defaultdict(_Group)

    def judge(self, pair: InputPair, options: JudgeOptions) -> Verdict | Unjudged:
        language = options.language or detect_language(pair.premise, pair.hypothesis)
        options = options.model_copy(update={"language": language})
        is_long = len(pair.premise) + len(pair.hypothesis) > _SHORT_CHARACTERS
        if is_long or is_document(pair.premise, language):
            return self._callers_engine().judge([pair], options)[0]
        ticket = _Ticket(pair)
        if batch := self._gather(ticket, options):
            self._run(batch, options)
            self._make_room(len(batch), options)
        return ticket.result.result() or self._engine.judge([pair], options)[0]

    def _gather(self, ticket: _Ticket, options: JudgeOptions) -> list[_Ticket]:
        """The first request to wait gets the batch to run, and the others get none."""
        with self._changed:
            group = self._groups[options]
            group.waiting.append(ticket)
            if len(group.waiting) > 1:
                if group.is_due():
                    self._changed.notify_all()
                return []
            self._changed.wait_for(group.is_due, _GATHER_SECONDS)
            self._changed.wait_for(group.has_room)
            batch, group.waiting = group.waiting, []
            group.in_flight.append(len(batch))
            return batch

    def _make_room(self, size: int, options: JudgeOptions) -> None:
        with self._changed:
            group = self._groups[options]
            group.in_flight.remove(size)
            if not group.in_flight and not group.waiting:
                del self._groups[options]
            self._changed.notify_all()

    def _run(self, batch: list[_Ticket], options: JudgeOptions) -> None:
        try:
            results = self._engine.judge([ticket.pair for ticket in batch], options)
        except Exception as error:
            outage = isinstance(error, Unavailable) and not isinstance(error, WorkerLost)
            for ticket in batch:
                if outage or len(batch) == 1:
                    ticket.result.set_exception(error)
                else:
                    # It may be another caller's pair that failed, so each is tried alone.
                    ticket.result.set_result(None)
            return
        for ticket, result in zip(batch, results, strict=True):
            ticket.result.set_result(result)
