"""The `yueni` command."""

import gc
import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from yueni import __version__
from yueni.errors import YueniError
from yueni.formats.terminal import escape_controls
from yueni_cli import commands
from yueni_cli.output import ExitStatus, note


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except typer.TyperException as error:
            # Typer prints these itself, and they quote arguments such as file names.
            error.message = escape_controls(error.message)
            raise


app = typer.Typer(
    cls=_Commands,
    help="Does this premise entail that hypothesis, and why?",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    # Plain help appears in half the time.
    rich_markup_mode=None,
)
for _module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    app.add_typer(import_module(_module.name).app)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"yueni {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Batches make many short-lived objects and few cycles, so frequent collections only cost time.
    gc.set_threshold(50_000, 20, 20)
    try:
        app(prog_name="yueni")
    except YueniError as error:
        _fail(error.message)
    except OSError as error:
        _fail(f"{os.fspath(error.filename)}: {error.strerror}." if error.filename else str(error))


def _fail(message: str) -> None:
    note(f"error: {message}")
    sys.exit(ExitStatus.ERROR)
