"""A document while it is being read from its file."""

from yueni.contracts.documents import Division, Document
from yueni.errors import TooLarge


class Draft:
    def __init__(self, name: str, most_characters: int, taken: int) -> None:
        """`taken` is how many of the characters the files before this one hold."""
        self.length = 0
        self.notices: list[str] = []
        self.is_verbatim = False
        self._name, self._most, self._taken = name, most_characters, taken
        self._parts: list[str] = []
        self._divisions: list[Division] = []

    @property
    def room(self) -> int:
        return self._most - self._taken - self.length

    def begin(self, *, page: int | None = None, sheet: str | None = None) -> None:
        self._divisions.append(Division(start=self.length, page=page, sheet=sheet))

    def require_room(self, characters: int) -> None:
        if characters > self.room:
            raise TooLarge(
                "documents_too_long",
                f"With {self._name}, the files pass the limit of {self._most:,} characters. "
                "Give fewer or shorter ones at a time.",
            )

    def write(self, text: str) -> None:
        self.require_room(len(text))
        self._parts.append(text)
        self.length += len(text)

    def document(self) -> Document:
        return Document(id=self._name, text="".join(self._parts), divisions=self._divisions)
