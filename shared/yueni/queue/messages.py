"""What crosses the queue. Rows stay JSON inside it, so that the gateway passes them on unread."""

from typing import Self

import msgpack
from pydantic import JsonValue
from pydantic_core import to_json

from yueni.schema import Model
from yueni.stages import Column
from yueni.verdicts import Problem


class PackedColumn(Model):
    values: bytes
    problems: list[tuple[int, Problem]]
    signature: tuple[str, ...]

    @classmethod
    def of(cls, column: Column) -> "PackedColumn":
        values = column.values
        return cls(
            values=values if isinstance(values, bytes) else to_json(values, bytes_mode="base64"),
            problems=list(column.problems.items()),
            signature=column.signature,
        )

    def unpack(self) -> Column:
        return Column(self.values, dict(self.problems), self.signature)


class Message(Model):
    call_id: str

    def encode(self) -> bytes:
        encoded: bytes = msgpack.packb(self.model_dump())
        return encoded

    @classmethod
    def decode(cls, encoded: bytes) -> Self:
        return cls.model_validate(msgpack.unpackb(encoded))


class CallMessage(Message):
    reply_to: str
    request_id: str | None
    stage: str
    columns: list[PackedColumn]
    options: dict[str, JsonValue]
    weights_digest: str | None
    explain: bool
    urgent: bool
    # The seconds after which the worker is to count itself as hung.
    hung_after: float


class CallFailure(Problem):
    status: int


class Reply(Message):
    outcome: PackedColumn | CallFailure
