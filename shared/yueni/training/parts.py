"""What a training has learned about one chunk of its pairs, in the form that a journal keeps."""

from typing import NamedTuple

import msgpack

from yueni.queue.messages import PackedColumn
from yueni.stages import Column

FORMAT_VERSION = 1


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
