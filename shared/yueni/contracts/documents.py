"""Long texts, which are judged by their relevant sentences."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator

from yueni.contracts.judging import Id
from yueni.schema import Model


class Document(Model):
    id: Id | None = None
    text: str


def _from_text(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


# In a request, a plain text stands for a document with no id.
GivenDocument = Annotated[
    Document, BeforeValidator(_from_text, json_schema_input_type=Document | str)
]


def document_ids(documents: Sequence[Document]) -> list[str]:
    """Each document's id. One with no id gets its position, from 1."""
    return [str(n) if each.id is None else each.id for n, each in enumerate(documents, 1)]


def is_document(premise: str, language: str) -> bool:
    """Whether a premise is longer than the short paragraphs that the pair models know best."""
    return len(premise) > (400 if language in ("ja", "zh", "ko") else 1000)
