"""Reads the lists that other tools print into one cell."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import Any

_STRING = re.compile(r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+\"""")
_STRINGS = re.compile(rf"\[\s*+(?:(?:{_STRING.pattern})[\s,]*+)*+\]")
_JOINING_BAR = re.compile(r"(?<=[^\s|])\|(?=[^\s|])")
_TABLE_RULE = re.compile(r"\|[ :]*+-{3}")

# Python warns of an unknown escape in a literal, which here is only a user's text.
warnings.filterwarnings("ignore", module="<unknown>")


def printed_list(text: str) -> list[Any] | None:
    """The list that JSON, Python or NumPy printed as `text`, if it is one."""
    text = text.strip()
    if not (text.startswith("[") and text.endswith("]")):
        return None
    with suppress(ValueError, RecursionError):
        return list(json.loads(text))
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        # NumPy prints no commas, and Python would read its strings as one.
        if _STRINGS.fullmatch(text):
            return [ast.literal_eval(each) for each in _STRING.findall(text)]
        return list(ast.literal_eval(text))
    return None


def split_at_bars(text: str) -> list[str]:
    """DeepEval joins texts with a bare `|`. The bars of a table, or with spaces, join nothing."""
    return [text] if _TABLE_RULE.search(text) else _JOINING_BAR.split(text)
