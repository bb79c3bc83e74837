"""Users' text, as it is quoted on a terminal."""

import re
from bisect import bisect_right
from functools import cache

from yueni.formats.source_files import SourceReader


def one_line(text: str) -> str:
    """With no control character that a terminal would act on."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


class Locator:
    """Names a place by its page or sheet, or in a text file as editors do: `file:line`."""

    def __init__(self, sources: SourceReader) -> None:
        self._documents = {document.id: document for document in sources.documents}
        self._verbatim = sources.verbatim
        self._line_ends = cache(
            lambda id: [end.end() for end in re.finditer(r"\r\n?|\n", self._documents[id].text)]
        )

    def __call__(self, document: str, offset: int) -> str:
        if document in self._verbatim:
            return f"{document}:{bisect_right(self._line_ends(document), offset) + 1}"
        place = self._documents[document].locate(offset)
        return ", ".join([document, *(f"{kind} {name}" for kind, name in place.items())])
