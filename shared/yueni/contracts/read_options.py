"""What a user can state about a file that does not speak for itself."""

from typing import Literal

from pydantic import Field

from yueni.contracts.option_help import READ_OPTION_HELP as HELP
from yueni.schema import Request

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
    label_column: str | None = Field(None, description=HELP["label_column"])
    id_column: str | None = Field(None, description=HELP["id_column"])
    labels: str | None = Field(None, description=HELP["labels"])
    question_column: str | None = Field(None, description=HELP["question_column"])
    category_column: str | None = Field(None, description=HELP["category_column"])


def option(name: str) -> str:
    """An option as messages name it, for users of both HTTP and the command line."""
    return f"the `{name}` option (--{name.replace('_', '-')})"
