"""Files and standard input, as commands take them."""

import functools
import inspect
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from yueni.contracts.option_help import READ_OPTION_HELP

FileArgument = Annotated[
    str, typer.Argument(help="A file, a set such as rte3-test, or - for standard input.")
]


def with_read_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give `command` a flag for each read option. They reach it as `read_options`."""
    signature = inspect.signature(command)
    own = [each for each in signature.parameters.values() if each.name != "read_options"]
    flags = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[str | None, typer.Option(help=meaning)],
        )
        for name, meaning in READ_OPTION_HELP.items()
    ]

    @functools.wraps(command)
    def gather(**arguments: Any) -> None:
        from yueni.contracts.read_options import ReadOptions
        from yueni.schema import build

        stated = {flag.name: arguments.pop(flag.name) for flag in flags}
        command(**arguments, read_options=build(ReadOptions, stated))

    gather.__signature__ = signature.replace(parameters=own + flags)  # type: ignore[attr-defined]
    gather.__annotations__ = {each.name: each.annotation for each in own + flags}
    return gather


def read_standard_input() -> str:
    from yueni.formats.decoding import decode

    return decode(sys.stdin.buffer.read(), "Standard input")


@contextmanager
def file_or_standard_input(file: str) -> Iterator[Path]:
    if file != "-":
        yield Path(file)
        return
    with TemporaryDirectory() as folder:
        path = Path(folder) / "stdin"
        with path.open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        yield path
