"""Documents as a program has them: texts, paths, dicts and its framework's objects."""

import os
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

from pydantic import BaseModel

from yueni.client.install import require_full_install

# One, or any number.
Documents = object | Iterable[object]


def listed(documents: Documents, most_documents: int, most_characters: int) -> list[object]:
    """With each path replaced by the documents that it holds. A string is never a path."""
    if not isinstance(documents, Iterable) or isinstance(documents, str | Mapping | BaseModel):
        documents = [documents]
    given = list(documents)
    if not any(isinstance(each, os.PathLike) for each in given):
        return given
    require_full_install("Reading files as documents")
    from yueni.formats.source_files import Limits, SourceReader

    reader = SourceReader(Limits(most_documents, most_characters))
    found: list[object] = []
    for each in given:
        if isinstance(each, os.PathLike):
            before = len(reader.documents)
            reader.add(Path(each), os.fspath(each))
            found += reader.documents[before:]
        else:
            found.append(each)
    for notice in reader.notices:
        warnings.warn(notice, stacklevel=3)
    return found
