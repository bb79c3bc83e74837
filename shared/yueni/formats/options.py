"""What a user can state about a file that does not speak for itself."""

from typing import Literal

from pydantic import Field

from yueni.model import Request

InputFormat = Literal["xml", "json", "jsonl", "tsv", "csv", "xlsx"]

# As a column's name or a label's meaning: there is none.
NONE = "none"


class ReadOptions(Request):
    input_format: InputFormat | None = Field(None, description="By default, told from the content")
    encoding: str | None = Field(None, description="Such as cp932; detected by default")
    separator: str | None = Field(
        None, pattern=r'^(tab|\\t|[^"\r\n])$', description="Between cells: one character, or `tab`"
    )
    quoting: Literal["standard", "none"] | None = Field(
        None, description="Whether quotation marks enclose cells (`standard`) or are text (`none`)"
    )
    sheet: str | None = Field(None, description="The workbook's sheet that holds the pairs")
    header: str | None = Field(
        None, description="Column names for a table that has none, as in `id,premise,hypothesis`"
    )
    premise_column: str | None = Field(None, description="The column that holds the premise")
    hypothesis_column: str | None = Field(None, description="The column that holds the hypothesis")
    label_column: str | None = Field(
        None, description="The column that holds the gold label; `none` ignores labels"
    )
    id_column: str | None = Field(
        None, description="The column that holds the id; `none` numbers the pairs from 1"
    )
    labels: str | None = Field(
        None, description="What the file's labels mean, as in `0=entailment,1=neutral`"
    )
    question_column: str | None = Field(
        None, description="The column that groups answers for Top1 and MRR; by default `question`"
    )
    category_column: str | None = Field(
        None, description="The column to break scores down by; by default `task` or `category`"
    )


def option(name: str) -> str:
    """An option as messages name it, for users of both HTTP and the command line."""
    return f"the `{name}` option (--{name.replace('_', '-')})"
