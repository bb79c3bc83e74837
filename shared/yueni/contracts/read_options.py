"""What a user can state about a file that does not speak for itself."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from yueni.contracts.option_help import READ_OPTION_HELP as HELP
from yueni.errors import InvalidInput
from yueni.schema import Request, optional_field

InputFormat = Literal["xml", "json", "jsonl", "tsv", "csv", "xlsx"]

# As a column's name or a label's meaning: there is none.
NONE = "none"


class ReadOptions(Request):
    input_format: InputFormat | None = Field(None, description=HELP["input_format"])
    encoding: str | None = Field(None, description=HELP["encoding"])
    separator: str | None = Field(
        None, pattern=r'^(tab|\\t|[^"\r\n])$', description=HELP["separator"]
    )
    quoting: Literal["standard", "none"] | None = Field(None, description=HELP["quoting"])
    sheet: str | None = Field(None, description=HELP["sheet"])
    header: str | None = Field(None, description=HELP["header"])
    premise_column: str | None = Field(None, description=HELP["premise_column"])
    hypothesis_column: str | None = Field(None, description=HELP["hypothesis_column"])
    answer_column: str | None = optional_field(HELP["answer_column"])
    documents_column: str | None = optional_field(HELP["documents_column"])
    spans_column: str | None = optional_field(HELP["spans_column"])
    label_column: str | None = Field(None, description=HELP["label_column"])
    id_column: str | None = Field(None, description=HELP["id_column"])
    labels: str | None = Field(None, description=HELP["labels"])
    question_column: str | None = Field(None, description=HELP["question_column"])
    category_column: str | None = Field(None, description=HELP["category_column"])


def option(name: str) -> str:
    """An option as messages name it, for users of both HTTP and the command line."""
    flag = "set" if name == "settings" else name.replace("_", "-")
    return f"the `{name}` option (--{flag})"


def refuse_options(options: Request, names: Iterable[str], subject: str) -> None:
    """Refuse any of these options that is set, since it would do nothing for `subject`."""
    for name in names:
        if getattr(options, name) != type(options).model_fields[name].default:
            raise InvalidInput("unused_option", f"Leave out {option(name)}: {subject} takes none.")


def refuse_all_but_encoding(options: ReadOptions, subject: str) -> None:
    """For a format that has no columns to choose."""
    refuse_options(options, (name for name in HELP if name != "encoding"), subject)
