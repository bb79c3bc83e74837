"""No control sequence in a text or a file's name reaches a real terminal."""

import json
import os
import pty
import subprocess
from contextlib import suppress

import pytest
from rich.text import Text

from benchmarks.harness import YUENI
from tests.cluster import SAMPLE
from yueni_cli.output import console, table

# These would set the window's title and hide what follows.
ORDERS = "\x1b]0;title\x07\x9b8m"
PAIRS, RUN = f"pairs{ORDERS}.csv", f"run{ORDERS}.txt"


def on_terminal(words, folder):
    screen, terminal = pty.openpty()
    environment = os.environ | SAMPLE | {"TERM": "xterm", "COLUMNS": "200"}
    shown = b""
    with subprocess.Popen(
        [*YUENI, *words], stdout=terminal, stderr=terminal, cwd=folder, env=environment
    ):
        os.close(terminal)
        with suppress(OSError):
            while more := os.read(screen, 65536):
                shown += more
    os.close(screen)
    return shown.decode()


@pytest.mark.parametrize(
    "words",
    [
        ["run", PAIRS, "--system", "sample", "--format", "csv"],
        ["score", PAIRS, RUN, "--html", f"report{ORDERS}.html"],
        ["score", PAIRS, RUN, "--json"],
        ["score", f"absent{ORDERS}", RUN],
        ["judge", "a", "b", PAIRS],
    ],
    ids=["results and progress", "scores", "json", "error", "usage"],
)
def test_a_command_shows_text_and_obeys_none_of_it(tmp_path, words):
    (tmp_path / PAIRS).write_text(f"premise,hypothesis,label,task\na{ORDERS},a,Y,QA{ORDERS}\n")
    (tmp_path / RUN).write_text("1 Y\n")
    shown = on_terminal(words, tmp_path)
    assert "title" in shown
    assert not [order for order in ("\x1b]", "\x07", "\x9b") if order in shown]
    if "--json" in words:
        assert json.loads(shown)["categories"][0]["name"] == f"QA{ORDERS}"


def test_every_view_prints_through_a_console_that_drops_controls(capsys):
    rows = table(ORDERS, title=ORDERS)
    rows.add_row(ORDERS)
    console().print(ORDERS, Text(ORDERS, "bold"), rows)
    shown = capsys.readouterr().out
    assert shown.count("title") == 5
    assert shown.replace("\n", "").isprintable()
