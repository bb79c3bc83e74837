"""A file of pairs, as the rest of Yueni sees it. Jobs store both of these types."""

from typing import Literal

from pydantic import JsonValue

from yueni.labels import Scheme
from yueni.schema import Model, optional_field

# The XML of NTCIR RITE, of the RTE challenges, or of the test suites FraCaS and JSeM.
Dialect = Literal["rite", "rte", "suite"]


class FilePair(Model):
    id: str
    premise: str
    hypothesis: str
    # The gold label, by its name in the file's scheme.
    label: str | None = optional_field()
    # That label as written, where the layout's `spelling` does not give it.
    written: str | None = optional_field()
    line: int
    # The file's other columns or attributes.
    extra: dict[str, JsonValue] | None = optional_field()


class Layout(Model):
    """What holds for a whole file."""

    name: str
    # None if nothing in the file implies one, or if its labels are the user's own.
    scheme: Scheme | None = None
    # The gold labels that occur, each with the file's spelling of it.
    spelling: dict[str, str] = {}
    # All of its columns in order, and those of them that each pair has as `extra`.
    columns: list[str] = []
    extra_columns: list[str] = []
    # For each role that some column plays (id, premise, label, category...), that column's name.
    column_names: dict[str, str] = {}
    dialect: Dialect | None = None
    root_tag: str | None = None
    root_attributes: dict[str, str] = {}

    @property
    def is_labelled(self) -> bool:
        return bool(self.spelling)
