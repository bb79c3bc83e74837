"""Turns a file, gzipped or not, into text."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TextIO

import charset_normalizer
from charset_normalizer.utils import any_specified_encoding

from yueni import limits
from yueni.contracts.read_options import option
from yueni.errors import InvalidInput, TooLarge
from yueni.formats.limits import LINES, RECORD_CHARACTERS
from yueni.formats.refusals import record_too_large, refusal, shown
from yueni.text.scripts import KANA, KANJI, PUNCTUATION

_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "cp932", "euc_jp", "cp1252"]
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}
_JAPANESE = re.compile(f"[{PUNCTUATION}{KANA}{KANJI}]{{2}}")
_SAMPLE_BYTES = 2**20
_BYTE_ORDER_MARK = "\ufeff"
_OPENING_FENCE = re.compile(r"\A(\s*+)`{3,}+[^`\r\n]*+(?=[\r\n])")
_CLOSING_FENCE = re.compile(r"(?<=[\r\n])`{3,}+\s*+\Z")


def decode(content: bytes, name: str, encoding: str | None = None) -> str:
    """The text of something that is already in memory, such as a member of an archive."""
    encoding = _choose_encoding(content, name, encoding)
    try:
        return content.decode(encoding).removeprefix(_BYTE_ORDER_MARK)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise _undecodable(name, line, encoding) from None


@dataclass(frozen=True)
class TextFile:
    """A file that can be streamed as text any number of times."""

    path: Path
    # What its owner calls it.
    name: str
    stated_encoding: str | None = None

    @cached_property
    def start(self) -> bytes:
        """Its first bytes. On the way, a file too large or a damaged gzip stream is refused."""
        try:
            with self._open_bytes() as stream:
                start = stream.read(_SAMPLE_BYTES)
                self._check_size(chain([start], iter(lambda: stream.read(2**20), b"")))
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            message = f"{self.name} is a damaged gzip file ({error}). Compress it again."
            raise InvalidInput("invalid_file", message) from None
        except OSError as error:
            message = f"Cannot read {self.name}: {error.strerror or 'it is not a plain file'}."
            raise InvalidInput("unreadable_file", message) from None
        return start

    @cached_property
    def encoding(self) -> str:
        return _choose_encoding(self.start, self.name, self.stated_encoding)

    def open(self) -> AbstractContextManager[TextIO]:
        """The text, less any Markdown code fence around all of it, as chat tools give data."""
        if self._unfenced is None:
            return self.open_verbatim()
        return io.StringIO(self._unfenced, newline="")

    @contextmanager
    def open_verbatim(self) -> Iterator[TextIO]:
        """The text, with its line ends as they are."""
        try:
            with self._open_text("strict") as text:
                if text.read(1) != _BYTE_ORDER_MARK:
                    text.seek(0)
                yield text
        except UnicodeError:
            raise _undecodable(self.name, self._undecodable_line(), self.encoding) from None

    def lines(self) -> Iterator[str]:
        with self.open() as text:
            number = 0
            while line := text.readline(RECORD_CHARACTERS):
                number += 1
                if len(line) == RECORD_CHARACTERS:
                    raise record_too_large(self.name, number)
                yield line

    @cached_property
    def _unfenced(self) -> str | None:
        """The opening line stays, empty, so that the others keep their numbers."""
        with self.open_verbatim() as text:
            if not _OPENING_FENCE.match(content := text.read(1024)):
                return None
            content += text.read(RECORD_CHARACTERS)
            if text.read(1):
                return None
        return _CLOSING_FENCE.sub("", _OPENING_FENCE.sub(r"\1", content))

    def _open_bytes(self) -> gzip.GzipFile | io.BufferedReader:
        with self.path.open("rb") as stream:
            is_gzip = stream.read(2) == b"\x1f\x8b"
        return gzip.GzipFile(self.path) if is_gzip else self.path.open("rb")

    def _open_text(self, errors: str) -> TextIO:
        encoding = self.encoding
        return io.TextIOWrapper(self._open_bytes(), encoding, errors, newline="")

    def _check_size(self, blocks: Iterable[bytes]) -> None:
        size = lines = 0
        for block in blocks:
            size += len(block)
            lines += block.count(b"\n") or block.count(b"\r")
            if size > limits.FILE_BYTES or lines > LINES:
                raise TooLarge(
                    "file_too_large",
                    f"{self.name} is past the limit of {limits.FILE_BYTES:,} bytes and {LINES:,} "
                    "lines, when uncompressed. Split it.",
                )

    def _undecodable_line(self) -> int:
        line = 1
        with suppress(UnicodeError), self._open_text("replace") as text:
            while block := text.read(_SAMPLE_BYTES):
                sound, damage, _ = block.partition("\ufffd")
                line += sound.count("\n")
                if damage:
                    break
        return line


def _choose_encoding(content: bytes, name: str, stated: str | None) -> str:
    if stated:
        return _codec(stated)
    sample = content[:_SAMPLE_BYTES]
    if len(sample) == _SAMPLE_BYTES:
        # In each of our encodings, a low byte at an odd offset ends a character.
        ends = (end for end in range(len(sample), 0, -2) if sample[end - 1] < 0x30)
        sample = sample[: next(ends, None)]
    # A terminal's control characters, as in a coloured log, make the detector guess wildly.
    sample = sample.translate(bytes.maketrans(b"\a\b\x1b", b"   "))
    declared = any_specified_encoding(sample[:100]) if sample.startswith(b"<?xml") else None
    certain = {"utf_8", declared or "utf_8"}
    matches = charset_normalizer.from_bytes(
        sample, steps=1, chunk_size=len(sample), threshold=1, cp_isolation=[*certain, *_ENCODINGS]
    )
    if not matches:
        raise InvalidInput(
            "unknown_encoding",
            f"{name} is not text in UTF-8, UTF-16, Shift_JIS, EUC-JP or Windows-1252. "
            f"Save it as UTF-8, or name its encoding with {option('encoding')}.",
        )
    # By its ranking alone, a short UTF-8 "café" can come out as "cafÃ©", and a Windows
    # "It’s" as "It痴".
    return min(
        matches,
        key=lambda match: (
            certain.isdisjoint(match.could_be_from_charset),
            match.encoding in ("cp932", "euc_jp") and not _JAPANESE.search(str(match)),
        ),
    ).encoding


def _codec(encoding: str) -> str:
    with suppress(LookupError, ValueError):
        "".encode(encoding)
        if (codec := codecs.lookup(encoding).name) not in _NOT_FOR_FILES:
            # What Windows calls Shift_JIS has more characters, such as ①.
            return "cp932" if codec == "shift_jis" else codec
    message = f"There is no encoding named {shown(encoding)}. Try utf-8, utf-16, cp932 or cp1252."
    raise InvalidInput("unknown_encoding", message)


def _undecodable(name: str, line: int, encoding: str) -> InvalidInput:
    message = f"this is not {encoding} text. Name the file's encoding with {option('encoding')}."
    return refusal("invalid_encoding", name, line, message)
