"""Users' text, as it is quoted on a terminal."""

import re
from bisect import bisect_right
from functools import cache

from yueni.contracts.documents import Document


def one_line(text: str) -> str:
    """With no control character that a terminal would act on."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


class Locator:
    """Names a place in some documents as editors do: `file:line`."""

    def __init__(self, documents: list[Document]) -> None:
        texts = {document.id: document.text for document in documents}
        self._line_ends = cache(
            lambda id: [end.end() for end in re.finditer(r"\r\n?|\n", texts[id])]
        )

    def __call__(self, document: str, offset: int) -> str:
        return f"{document}:{bisect_right(self._line_ends(document), offset) + 1}"
