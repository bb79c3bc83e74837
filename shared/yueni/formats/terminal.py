"""Keeps users' text from giving orders to a terminal."""

import re

# Every control character but the tab and the line's end.
CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def escape_controls(text: str) -> str:
    """They are spelt as JSON spells them, so JSON keeps its meaning."""
    return CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
