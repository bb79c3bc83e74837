"""Text files as documents."""

from yueni.contracts.documents import Document
from yueni.errors import TooLarge
from yueni.formats.decoding import TextFile
from yueni_cli.inputs import file_or_standard_input


def read_documents(files: list[str], encoding: str | None, most_characters: int) -> list[Document]:
    """Each has its file's name as its id. `-` is standard input."""
    documents = []
    room = most_characters
    for file in dict.fromkeys(files):
        with file_or_standard_input(file) as path, TextFile(path, file, encoding).open() as stream:
            documents.append(Document(id=file, text=stream.read(room + 1)))
        room -= len(documents[-1].text)
        if room < 0:
            raise TooLarge(
                "documents_too_long",
                f"With {file}, the files pass the limit of {most_characters:,} characters. "
                "Give fewer or shorter ones at a time.",
            )
    return documents
