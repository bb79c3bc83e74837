"""Reads files and folders as documents, keeping headings, lists and tables as Markdown."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from yueni.contracts.documents import Document
from yueni.errors import InvalidInput, TooLarge
from yueni.formats.decoding import TextFile
from yueni.formats.refusals import listed
from yueni.formats.source_files.draft import Draft
from yueni.formats.source_files.kinds import SUFFIXES, choose_reader
from yueni.schema import Model


class Sources(Model):
    documents: list[Document]
    notices: list[str] = Field(description="Each names a file, page or sheet that was not read")


class Limits(NamedTuple):
    documents: int
    characters: int


class SourceReader:
    """Gathers the documents of one request, and refuses them as soon as they pass its limits."""

    def __init__(self, limits: Limits, encoding: str | None = None) -> None:
        self.documents: list[Document] = []
        self.notices: list[str] = []
        # The ids of the documents whose text, and so whose lines, are the file's own.
        self.verbatim: set[str] = set()
        self._limits, self._encoding = limits, encoding
        self._characters = 0
        self._seen: set[Path] = set()

    def leave_out(self, path: Path) -> None:
        self._seen.add(Path(os.path.realpath(path)))

    def add(self, path: Path, name: str) -> None:
        """A file's id is `name`. Those in a folder have their paths after that."""
        if not path.is_dir():
            self._add_file(path, name)
            return
        others = []
        for file in _files(path):
            own = str(Path(name) / file.relative_to(path))
            if Path(file.name.lower().removesuffix(".gz")).suffix in SUFFIXES and file.is_file():
                self._add_file(file, own)
            else:
                others.append(str(file.relative_to(path)))
        if others:
            self.notices.append(f"In {name}, these are of no kind that is read: {listed(others)}.")

    def _add_file(self, path: Path, name: str) -> None:
        if Path(os.path.realpath(path)) in self._seen:
            return
        self.leave_out(path)
        # A file's name need not be Unicode.
        name = name.encode(errors="replace").decode()
        if len(self.documents) == self._limits.documents:
            raise TooLarge(
                "too_many_documents",
                f"With {name}, there are more than the limit of {self._limits.documents:,} files. "
                "Give fewer at a time.",
            )
        file = TextFile(path, name, self._encoding)
        draft = Draft(name, self._limits.characters, self._characters)
        choose_reader(file)(file, draft)
        self.documents.append(draft.document())
        self._characters += draft.length
        self.notices += draft.notices
        if draft.is_verbatim:
            self.verbatim.add(name)


def _files(folder: Path) -> Iterator[Path]:
    """In order of name, without what is hidden or Office's lock files. Links are not entered."""
    for parent, folders, files in os.walk(folder, onerror=_refuse_folder):
        shown = sorted(each for each in folders if not each.startswith((".", "__MACOSX")))
        folders[:] = shown
        links = [each for each in shown if Path(parent, each).is_symlink()]
        names = sorted(each for each in files if not each.startswith((".", "~$")))
        yield from (Path(parent, each) for each in names + links)


def _refuse_folder(error: OSError) -> None:
    raise InvalidInput("unreadable_file", f"Cannot read {error.filename}: {error.strerror}.")
