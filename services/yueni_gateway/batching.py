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


def _is_short(pair: InputPair, language: str | None) -> bool:
    if len(pair.premise) + len(pair.hypothesis) > _SHORT_CHARACTERS:
        return False
    return not is_document(pair.premise, language or detect_language(pair.premise, pair.hypothesis))


@dataclass(eq=False)
class _Ticket:
    pair: InputPair
    result: Future[Verdict | Unjudged | None] = field(default_factory=Future)


@dataclass
class _Group:
    """The requests that have the same options."""

    waiting: list[_Ticket] = field(default_factory=list)
    in_flight: int = 0


class Batcher:
    """No request waits for company: a batch is whatever gathered while the last ones ran."""

    def __init__(self, engine: Engine, callers_engine: Callable[[], Engine]) -> None:
        self._engine = engine
        self._callers_engine = callers_engine
        self._changed = threading.Condition()
        self._groups: dict[JudgeOptions, _Group] = defaultdict(_Group)

    def judge(self, pair: InputPair, options: JudgeOptions) -> Verdict | Unjudged:
        if not _is_short(pair, options.language):
            return self._callers_engine().judge([pair], options)[0]
        result = self._judge_in_company(_Ticket(pair), options)
        return result or self._engine.judge([pair], options)[0]

    def _judge_in_company(
        self, ticket: _Ticket, options: JudgeOptions
    ) -> Verdict | Unjudged | None:
        with self._changed:
            group = self._groups[options]
            group.waiting.append(ticket)
            self._changed.wait_for(
                lambda: group.in_flight < _IN_FLIGHT or ticket not in group.waiting
            )
            batch = group.waiting if ticket in group.waiting else []
            if batch:
                group.waiting, group.in_flight = [], group.in_flight + 1
                self._changed.notify_all()
        if batch:
            self._run(batch, options)
            with self._changed:
                group.in_flight -= 1
                if not group.in_flight and not group.waiting:
                    del self._groups[options]
                self._changed.notify_all()
        return ticket.result.result()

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
