"""Writes users' output files without harm to what is there."""

from collections.abc import Iterable
from pathlib import Path

from yueni.errors import InvalidInput


def check_writable(output: Path, source: Path) -> None:
    """Refuse an output path before the work that would fill it."""
    if output.resolve() == source.resolve():
        raise InvalidInput("invalid_output", f"{output} is the input. Choose another output.")
    if output.is_dir() or not output.parent.is_dir():
        raise InvalidInput("invalid_output", f"{output} is not a file in an existing folder.")


def write_whole(path: Path, content: Iterable[bytes]) -> None:
    """Write beside `path` and then move, so that a failure leaves any earlier file as it was."""
    if path.exists() and not path.is_file():
        _write(path, content)
        return
    partial = path.with_name(f"{path.name}.partial")
    try:
        _write(partial, content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _write(path: Path, content: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(content)
