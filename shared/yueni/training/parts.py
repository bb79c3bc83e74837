"""What a training has learned about one chunk of its pairs, in the form that a journal keeps."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import msgpack

from yueni import __version__
from yueni.contracts.jobs import Progress
from yueni.engine.journal import Journal
from yueni.queue.messages import PackedColumn
from yueni.stages import Column

FORMAT_VERSION = 1

Row = TypeVar("Row")


class Part(NamedTuple):
    features: Column
    baseline_labels: list[str | None]

    def encode(self, basis: str) -> bytes:
        features = PackedColumn.of(self.features).model_dump()
        encoded: bytes = msgpack.packb([[FORMAT_VERSION, basis], features, self.baseline_labels])
        return encoded

    @classmethod
    def decode(cls, encoded: bytes | None, basis: str) -> "Part | None":
        """None unless it was made on the same `basis`, since features of two kinds must not mix."""
        if encoded is None:
            return None
        stamp, *fields = msgpack.unpackb(encoded)
        if stamp != [FORMAT_VERSION, basis]:
            return None
        features, baseline_labels = fields
        return cls(PackedColumn.model_validate(features).unpack(), baseline_labels)


def gather_parts(
    journal: Journal | None,
    chunks: Sequence[Sequence[Row]],
    first: Part,
    read: Callable[[Sequence[Row]], Part],
    plan_key: str,
) -> Iterator[Part]:
    """Each chunk's part, from the journal if it is there.

    The `first` is always read afresh: its signature shows whether the kept ones still hold.
    """
    basis = f"{__version__} {plan_key} {len(chunks[0])} {first.features.signature}"
    done, total = 0, sum(map(len, chunks))
    for number, chunk in enumerate(chunks):
        done += len(chunk)
        part = Part.decode(journal.recall(number), basis) if journal else None
        if part is None:
            part = read(chunk) if number else first
            if journal:
                journal.keep(number, part.encode(basis))
                journal.show(Progress(step="reading", done=done, total=total))
        yield part
    if journal:
        journal.show(Progress(step="fitting", done=total, total=total))
