"""Files, folders and standard input as documents."""

from pathlib import Path

from yueni.formats.source_files import Limits, SourceReader
from yueni_cli.inputs import file_or_standard_input
from yueni_cli.output import note


def read_sources(
    files: list[str], encoding: str | None, limits: Limits, *, besides: str | None = None
) -> SourceReader:
    """Each has its file's name as its id. `-` is standard input."""
    reader = SourceReader(limits, encoding)
    if besides:
        reader.leave_out(Path(besides))
    for file in dict.fromkeys(files):
        with file_or_standard_input(file) as path:
            reader.add(path, file)
    for notice in reader.notices:
        note(notice)
    return reader
