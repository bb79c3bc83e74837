"""Long texts, which are judged by their relevant sentences."""

import json
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from yueni.contracts.judging import Id
from yueni.schema import Model, optional_field


class Located(Model):
    page: int | None = optional_field("Counted from 1, where the document has pages")
    sheet: str | None = optional_field("Where the document is a workbook")


class Division(Located):
    """A page or a sheet."""

    start: int = Field(ge=0, description="Where it begins in the text")


class Document(Model):
    id: Id | None = None
    text: str
    file_name: str | None = optional_field("Another name by which an answer may cite it")
    divisions: list[Division] = Field([], exclude_if=lambda divisions: not divisions)

    @field_validator("divisions")
    @classmethod
    def _in_order(cls, divisions: list[Division]) -> list[Division]:
        return sorted(divisions, key=lambda division: division.start)

    def locate(self, offset: int) -> dict[str, Any]:
        """The fields of `Located` for a place in the text."""
        before = bisect_right(self.divisions, offset, key=lambda division: division.start)
        return self.divisions[before - 1].model_dump(exclude={"start"}) if before else {}


def _as_document(given: Any) -> object:
    if isinstance(given, str):
        return {"text": given}
    if isinstance(given, Mapping):
        if isinstance(given.get("page_content"), str):
            return _retrieved(given["page_content"], given.get("id"), given.get("metadata"))
        if isinstance(given.get("text"), str) or given.keys() <= Document.model_fields.keys():
            return given
        return {"text": json.dumps(dict(given), ensure_ascii=False, default=str, skipkeys=True)}
    metadata = getattr(given, "metadata", None)
    if hasattr(given, "page_content"):  # LangChain
        return _retrieved(given.page_content, getattr(given, "id", None), metadata)
    if hasattr(given, "get_content"):  # LlamaIndex
        return _retrieved(given.get_content(), getattr(given, "node_id", None), metadata)
    return given


def _retrieved(text: object, id: object, metadata: object) -> dict[str, object]:
    known = metadata if isinstance(metadata, Mapping) else {}
    names = (str(known[key]) for key in ("file_name", "source") if known.get(key))
    name = next(names, None)
    # `page` is left alone, since some loaders count it from 0 and some from 1.
    page = str(known.get("page_label") or known.get("page_number"))
    divisions = [Division(start=0, page=int(page))] if page.isdecimal() else []
    return {"id": id or name, "text": text, "file_name": name, "divisions": divisions}


# In a request, a plain text stands for a document with no id, and an object with no `text`, such
# as a tool's result, for its own JSON.
GivenDocument = Annotated[
    Document,
    BeforeValidator(_as_document, json_schema_input_type=Document | str | dict[str, Any]),
]


def document_ids(documents: Sequence[Document]) -> list[str]:
    """Each document's id. One with no id gets its position, from 1."""
    return [str(n) if each.id is None else each.id for n, each in enumerate(documents, 1)]


def is_document(premise: str, language: str) -> bool:
    """Whether a premise is longer than the short paragraphs that the pair models know best."""
    return len(premise) > (400 if language in ("ja", "zh", "ko") else 1000)
