"""Writes users' output files without harm to what is there."""

import os
import secrets
import shutil
import stat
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
        with path.open("wb") as device:
            device.writelines(content)
        return
    # A link stays, and the file that it names is replaced.
    target = path.resolve()
    partial = target.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        partial.touch(0o600 if target.exists() else 0o666, exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        with partial.open("wb") as file:
            file.writelines(content)
        if target.exists():
            _copy_access(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _copy_access(earlier: Path, new: Path) -> None:
    """Let no one read `new` who could not read the `earlier` file."""
    status = earlier.stat()
    # This takes any access control list along, but the earlier file's times too.
    shutil.copystat(earlier, new)
    os.utime(new)
    if (new.stat().st_uid, new.stat().st_gid) != (status.st_uid, status.st_gid):
        try:
            os.chown(new, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)
        except OSError:
            new.chmod(stat.S_IMODE(status.st_mode) & ~stat.S_IRWXG)
