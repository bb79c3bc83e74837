"""Reads uploaded documents in a process of their own, so that no file can stop the gateway."""

import os
import resource
import subprocess
import sys
from pathlib import Path

from yueni import search
from yueni.errors import TooLarge, YueniError, error_for_status
from yueni.formats.source_files import Limits, SourceReader, Sources
from yueni.schema import Model, adapter

_SECONDS = 120
_MEMORY_BYTES = 2 * 2**30


class Uploads(Model):
    names: dict[Path, str]
    encoding: str | None


class _Refusal(Model):
    status: int
    code: str
    message: str


def read_apart(uploads: Uploads) -> Sources:
    try:
        printed = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=uploads.model_dump_json().encode(),
            stdout=subprocess.PIPE,
            # A library's traceback may quote the file.
            stderr=subprocess.DEVNULL,
            # numpy, which openpyxl loads, would set memory aside for each core.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            timeout=_SECONDS,
            check=True,
        ).stdout
    except subprocess.SubprocessError:
        raise TooLarge(
            "file_too_large",
            f"The files could not be read within the limits of {_SECONDS} seconds and "
            f"{_MEMORY_BYTES:,} bytes of memory. One may be damaged; send them one at a time.",
        ) from None
    outcome: Sources | _Refusal = adapter(Sources | _Refusal).validate_json(printed)
    if isinstance(outcome, _Refusal):
        raise error_for_status(outcome.status, outcome.code, outcome.message)
    return outcome


def _read(uploads: Uploads) -> Sources | _Refusal:
    reader = SourceReader(Limits(search.MOST_DOCUMENTS, search.MOST_CHARACTERS), uploads.encoding)
    try:
        for path, name in uploads.names.items():
            reader.add(path, name)
    except YueniError as error:
        return _Refusal(status=error.status, code=error.code, message=error.message)
    return Sources(documents=reader.documents, notices=reader.notices)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    asked = Uploads.model_validate_json(sys.stdin.buffer.read())
    sys.stdout.buffer.write(_read(asked).model_dump_json().encode())
