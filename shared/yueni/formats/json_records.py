"""Streams the objects of JSON Lines, of a JSON array, or of an array within an object."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, TextIO

from pydantic_core import to_json

from yueni.errors import InvalidInput
from yueni.formats import limits
from yueni.formats.decoding import TextFile
from yueni.formats.records import Names, Recogniser, Record, RecordFile
from yueni.formats.refusals import listed, record_too_large, refusal, shown

BLOCK_CHARACTERS = 2**16
_NUMBER_CHARACTERS = 32

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_WRAPPER = re.compile(
    rf"""\{{ (?: \s*{_STRING}\s*:\s* (?:{_STRING}|[\w.+-]+|\{{[^{{}}]*\}}|\[[^\[\]{{]*\]) \s*, )*?
    \s*"(?:pairs|data|rows|records|examples|items|verdicts|results)"\s*:\s* (?=\[\s*[{{\]])""",
    re.VERBOSE | re.IGNORECASE,
)
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# pandas writes NaN for an empty cell.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None)


class JsonFile(RecordFile):
    def __init__(self, file: TextFile, recognise: Recogniser) -> None:
        self._file, self._recognise = file, recognise

    def __iter__(self) -> Iterator[Record]:
        with self._file.open() as text:
            cursor = _Cursor(text, self._file.name)
            if cursor.peek() == "{" and cursor.enter_wrapper(self._recognise):
                yield from cursor.array()
                cursor.leave_wrapper()
            elif cursor.peek() == "{" and self._nested_list:
                members = cursor.members()
                yield from (
                    record for keys, record in members if keys == self._nested_list and record
                )
            while following := cursor.peek():
                if following == "[":
                    yield from cursor.array()
                else:
                    yield cursor.record()

    @cached_property
    def _nested_list(self) -> Names | None:
        """The keys that lead to the records, if the file is one object that holds them anywhere."""
        own_keys: dict[str, None] = {}
        lists: dict[Names, int] = {}
        # Whatever is wrong with the file is reported when its first object is read as a record.
        with self._file.open() as text:
            cursor = _Cursor(text, self._file.name)
            try:
                for keys, record in cursor.members():
                    own_keys[keys[0]] = None
                    if record and keys not in lists and self._recognise(record.names):
                        lists[keys] = record.line
            except InvalidInput:
                return None
            if cursor.peek() or self._recognise(tuple(own_keys)):
                return None
        if len(lists) > 1:
            named = listed([".".join(keys) for keys in lists])
            message = f"there are several lists of records: {named}. Keep only one."
            raise refusal("invalid_json", self._file.name, max(lists.values()), message)
        return next(iter(lists), None)


class _Cursor:
    """A place in the text, of which little more than one record is held at a time."""

    def __init__(self, text: TextIO, name: str) -> None:
        self._text, self._name = text, name
        self._held, self._at, self._line = "", 0, 1

    def peek(self) -> str:
        """Move to the next value or bracket and give its first character; nothing at the end."""
        while True:
            gap = _BETWEEN_VALUES.match(self._held, self._at)
            self._move(gap.end() if gap else self._at)
            if self._at < len(self._held) or not self._read_more():
                return self._held[self._at : self._at + 1]

    def enter_wrapper(self, recognise: Recogniser) -> bool:
        """Step up to the list of records, unless the object here is itself a record."""
        with suppress(ValueError, RecursionError):
            if recognise(tuple(_DECODER.raw_decode(self._held, self._at)[0])):
                return False
        if wrapper := _WRAPPER.match(self._held, self._at):
            self._move(wrapper.end())
        return wrapper is not None

    def leave_wrapper(self) -> None:
        self.peek()
        self._held, self._at = "{" + self._held[self._at :], 0
        for name, value in self._value().items():
            if isinstance(value, list) and any(isinstance(each, dict) for each in value):
                raise self._broken(f"{shown(name)} is a second list of records. Keep only one")
        if self.peek():
            raise self._broken("more follows the object that holds the list of records")

    def array(self) -> Iterator[Record]:
        self._move(self._at + 1)
        while (following := self.peek()) != "]":
            if not following:
                raise self._broken("the file ends before its list does")
            yield self.record()
        self._move(self._at + 1)

    def members(self, above: Names = ()) -> Iterator[tuple[Names, Record | None]]:
        """Walk the object here: the keys to each member, then again with each object it lists."""
        self.peek()
        self._move(self._at + 1)
        while self.peek() != "}":
            keys = (*above, str(self._value()))
            if self.peek() != ":" or len(keys) > limits.NESTING:
                raise self._broken("the object is malformed")
            self._move(self._at + 1)
            yield keys, None
            if self.peek() == "{":
                yield from self.members(keys)
            elif self.peek() == "[":
                self._move(self._at + 1)
                while (following := self.peek()) != "]":
                    if following == "{":
                        yield keys, self.record()
                    else:
                        self._value()
                self._move(self._at + 1)
            else:
                self._value()
        self._move(self._at + 1)

    def record(self) -> Record:
        line = self._line
        value = self._value()
        if not isinstance(value, dict):
            message = f'{shown(value)} is not an object like {{"premise": …, "hypothesis": …}}.'
            raise refusal("invalid_json", self._name, line, message)
        return Record(line, tuple(value), list(value.values()))

    def _value(self) -> Any:
        too_deep = f"the record is nested deeper than the limit of {limits.NESTING} levels"
        # A number that is cut off by the end of a block would still decode.
        while len(self._held) - self._at < _NUMBER_CHARACTERS and self._read_more():
            pass
        while True:
            try:
                value, end = _DECODER.raw_decode(self._held, self._at)
                break
            except json.JSONDecodeError as error:
                may_be_cut = error.msg.startswith("Unterm") or error.pos > len(self._held) - 16
                if not (may_be_cut and self._read_more()):
                    raise self._malformed(error) from None
            except RecursionError:
                raise self._broken(too_deep) from None
            except ValueError:
                raise self._broken("a number has too many digits") from None
        source = self._held[self._at : end]
        if source.count("[") + source.count("{") > limits.NESTING and _is_too_deep(value):
            raise self._broken(too_deep)
        if _SURROGATE.search(source):
            try:
                to_json(value)
            except ValueError:
                raise self._broken(r"a \u escape gives half of a character") from None
        self._move(end)
        return value

    def _move(self, to: int) -> None:
        self._line += self._held.count("\n", self._at, to)
        self._at = to

    def _read_more(self) -> bool:
        unread = len(self._held) - self._at
        if unread >= limits.RECORD_CHARACTERS:
            raise record_too_large(self._name, self._line)
        wanted = min(max(BLOCK_CHARACTERS, unread), limits.RECORD_CHARACTERS - unread)
        if more := self._text.read(wanted):
            self._held, self._at = self._held[self._at :] + more, 0
        return bool(more)

    def _malformed(self, error: json.JSONDecodeError) -> InvalidInput:
        line = self._line + self._held.count("\n", self._at, error.pos)
        where = f" on line {line}" if line != self._line else ""
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        return self._broken(f"the JSON that starts here is broken{where}: {cause}")

    def _broken(self, cause: str) -> InvalidInput:
        return refusal("invalid_json", self._name, self._line, f"{cause}.")


def _is_too_deep(value: object, room: int = limits.NESTING) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return not room or any(_is_too_deep(child, room - 1) for child in children)
