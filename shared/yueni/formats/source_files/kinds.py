"""Tells a source file's kind: by its content where that shows it, and otherwise by its name."""

import zipfile
from collections.abc import Callable
from pathlib import Path

from yueni.errors import InvalidInput
from yueni.formats.decoding import TextFile
from yueni.formats.source_files.draft import Draft
from yueni.formats.source_files.pages import read_html, read_word
from yueni.formats.source_files.spreadsheets import read_delimited, read_workbook

Reader = Callable[[TextFile, Draft], None]

_HTML = (".html", ".htm", ".xhtml")
_DELIMITED = (".csv", ".tsv")
# What is read of a folder.
SUFFIXES = {
    *(".txt", ".text", ".md", ".markdown", ".mdx", ".rst", ".json", ".jsonl", ".yaml", ".yml"),
    *(".pdf", ".docx", ".docm", ".xlsx", ".xlsm", *_HTML, *_DELIMITED),
}
_OTHER_KINDS = {
    (b"\xd0\xcf\x11\xe0",): "an older or password-protected Office file",
    (b"{\\rtf",): "an RTF file",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"): "a picture",
}
_ADVICE = "Save its text as PDF, docx, xlsx, HTML, CSV, JSON or plain text."


def choose_reader(file: TextFile) -> Reader:
    suffix = Path(file.name.lower().removesuffix(".gz")).suffix
    if file.start.lstrip().startswith(b"%PDF-") or suffix == ".pdf":
        from yueni.formats.source_files.pdf import read_pdf

        return read_pdf
    if file.start.startswith(b"PK\x03\x04"):
        return _archive_reader(file)
    for signatures, kind in _OTHER_KINDS.items():
        if file.start.startswith(signatures):
            raise InvalidInput("unsupported_format", f"{file.name} is {kind}. {_ADVICE}")
    with file.open_verbatim() as text:
        opening = text.read(1024).lstrip().lower()
    if suffix in _HTML or opening.startswith(("<!doctype html", "<html")):
        return read_html
    return read_delimited if suffix in _DELIMITED else _read_text


def _archive_reader(file: TextFile) -> Reader:
    try:
        with zipfile.ZipFile(file.path) as archive:
            names = archive.namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InvalidInput("invalid_file", f"{file.name} is damaged. Save it again.") from None
    for part, reader in ("word/document", read_word), ("xl/workbook", read_workbook):
        if any(name.startswith(part) for name in names):
            return reader
    message = f"{file.name} is an archive, but no docx or xlsx file. Unpack it, if it holds files."
    raise InvalidInput("unsupported_format", f"{message} Otherwise: {_ADVICE}")


def _read_text(file: TextFile, draft: Draft) -> None:
    """JSON too, whose structure the outline reads."""
    with file.open_verbatim() as text:
        draft.write(text.read(draft.room + 1))
    draft.is_verbatim = True
