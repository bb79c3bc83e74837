"""Takes the XML files of a folder or archive into memory. Nothing is unpacked to disk."""

import bz2
import gzip
import lzma
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple

from yueni.errors import InvalidInput, TooLarge

MOST_BYTES = 128 * 2**20
MOST_ENTRIES = 50_000

_TAR_OPENERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZ": bz2.open,
    b"\xfd7": lzma.open,
}
_DAMAGE = (
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
)

Files = dict[PurePosixPath, bytes]


class _Entry(NamedTuple):
    name: str
    size: int
    # None for a folder.
    read: Callable[[], bytes] | None


def read_xml_files(path: Path, name: str) -> Files:
    """The XML files of what its owner calls `name`, in order of their paths."""
    files = {}
    size = 0
    try:
        for count, entry in enumerate(_entries(path, name), 1):
            place = _inside(entry.name, name)
            size += entry.size
            if size > MOST_BYTES or count > MOST_ENTRIES:
                raise _too_large(name)
            if entry.read and _is_xml(place):
                files[place] = entry.read()
    except _DAMAGE as error:
        raise InvalidInput(
            "invalid_archive",
            f"{name} cannot be read as a folder, zip or tar archive: "
            f"{getattr(error, 'strerror', None) or error}. Pack the corpus folder again.",
        ) from None
    return dict(sorted(files.items()))


def _entries(path: Path, name: str) -> Iterator[_Entry]:
    if path.is_dir():
        return _folder_entries(path)
    with path.open("rb") as file:
        magic = file.read(2)
    if magic == b"PK":
        return _zip_entries(path, name)
    return _tar_entries(path, name, _TAR_OPENERS.get(magic, open))


def _folder_entries(folder: Path) -> Iterator[_Entry]:
    for path in folder.rglob("*.[xX][mM][lL]"):
        yield _Entry(path.relative_to(folder).as_posix(), path.stat().st_size, path.read_bytes)


def _zip_entries(path: Path, name: str) -> Iterator[_Entry]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if stat.S_ISLNK(member.external_attr >> 16):
                raise _not_plain(member.filename, name)
            # zipfile expands the other methods without a bound.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(f"{member.filename!r} is neither stored nor deflated")

            def read(member: zipfile.ZipInfo = member) -> bytes:
                with archive.open(member.filename) as file:
                    return file.read(member.file_size)

            yield _Entry(member.filename, member.file_size, None if member.is_dir() else read)


def _tar_entries(path: Path, name: str, opener: Callable[..., Any]) -> Iterator[_Entry]:
    # Expanding first also bounds the headers, which tarfile reads whatever their size.
    with opener(path, "rb") as file:
        expanded = file.read(MOST_BYTES + 1)
    if len(expanded) > MOST_BYTES:
        raise _too_large(name)
    with tarfile.open(fileobj=BytesIO(expanded), mode="r:") as archive:
        for member in archive:
            if not (member.isfile() or member.isdir()) or member.size < 0:
                raise _not_plain(member.name, name)
            content = archive.extractfile(member)
            yield _Entry(member.name, member.size, content.read if content else None)


def _inside(entry: str, name: str) -> PurePosixPath:
    # A Windows path takes both kinds of slash, and knows drive letters.
    place = PureWindowsPath(entry)
    if place.anchor or ".." in place.parts:
        raise InvalidInput(
            "unsafe_archive",
            f"The entry {entry[:200]!r} of {name} points outside the archive's folder. "
            "Pack the corpus again, with relative paths.",
        )
    return PurePosixPath(place.as_posix())


def _is_xml(place: PurePosixPath) -> bool:
    """Hidden files are editors' copies, or what macOS adds to an archive."""
    return place.suffix.lower() == ".xml" and not any(part[0] == "." for part in place.parts)


def _not_plain(entry: str, name: str) -> InvalidInput:
    return InvalidInput(
        "unsafe_archive",
        f"The entry {entry[:200]!r} of {name} is a link or a device. "
        "Pack the corpus again, with plain files only.",
    )


def _too_large(name: str) -> TooLarge:
    return TooLarge(
        "archive_too_large",
        f"{name} expands past the limit of {MOST_BYTES // 2**20} MiB or {MOST_ENTRIES:,} entries. "
        "Send its topics in parts.",
    )
