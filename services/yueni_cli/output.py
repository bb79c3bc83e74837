"""Results go to standard output, and everything else to standard error."""

import codecs
import sys
from collections.abc import Iterable
from enum import IntEnum
from typing import TYPE_CHECKING

from yueni.formats.terminal import escape_controls

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table


class ExitStatus(IntEnum):
    OK = 0
    # The command ran, and the answer is no: a claim is unsupported, or a row has no verdict.
    NEGATIVE = 1
    ERROR = 2


def console(*, stderr: bool = False) -> "Console":
    """Colours on a terminal, plain text in a pipe. Users' text is never read as markup."""
    from yueni_cli.inert_console import InertConsole

    piped = not (sys.stderr if stderr else sys.stdout).isatty()
    width = 10_000 if piped else None
    return InertConsole(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def table(*headings: str, title: str | None = None) -> "Table":
    from rich import box
    from rich.table import Table

    return Table(
        *headings,
        title=title,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
    )


def print_json(value: object) -> None:
    from pydantic_core import to_json

    print_data([to_json(value, indent=2 if sys.stdout.isatty() else None), b"\n"])


def print_data(chunks: Iterable[bytes]) -> None:
    """A pipe or file gets these exactly, and a terminal with its control characters escaped."""
    if sys.stdout.isatty():
        texts = codecs.iterdecode(chunks, "utf-8", "replace")
        chunks = (escape_controls(text).encode() for text in texts)
    sys.stdout.buffer.writelines(chunks)
    sys.stdout.flush()


def note(message: str) -> None:
    print(escape_controls(message), file=sys.stderr, flush=True)
