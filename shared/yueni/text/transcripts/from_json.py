"""JSON as a nested list of `key: value`, with its escapes decoded."""

import json
import re
from dataclasses import dataclass

from yueni.text.rewriting import Rewriting

_TOKEN = re.compile(r'(?P<string>"(?:[^"\\]++|\\.)*+")(?P<is_key>\s*:)?|[][{}]|[^][{}\s,"\ufeff]+')
# A line such as "Result:" may come first.
_OPENING = re.compile(r"\ufeff?\s*+(?:[^][{\n]{1,200}:\s*+)?(?=[{[])")
_RUN = re.compile(r"[^\\]+|\\u[dD][89abAB]..\\u....|\\u....|\\.")
_WORD_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z][a-z])")
_CONSTANTS = {"true": "yes", "false": "no", "null": "unknown"}
_DEEPEST_INDENT = 16


@dataclass
class _Container:
    depth: int
    # An object with no key of its own is known by its first field, and the rest stand under that.
    is_nameless: bool
    is_empty: bool = True


def transcribe_json(text: str) -> Rewriting | None:
    opening = _OPENING.match(text)
    if not (opening and _is_json(text[opening.end() :])):
        return None
    lines = Rewriting.unchanged(opening[0])
    containers = [_Container(0, False)]
    after_key = in_run = False
    for token in _TOKEN.finditer(text, opening.end()):
        start, end, inside = token.start(), token.end(), containers[-1]
        if token[0] in "]}":
            if containers.pop().is_empty and not inside.is_nameless:
                lines.write("none", start, end)
        elif token[0] in "[{":
            inside.is_empty &= after_key
            containers.append(_Container(inside.depth + after_key, not after_key))
        else:
            if token["is_key"] or not (after_key or in_run):
                lines.write(f"\n{'  ' * min(inside.depth, _DEEPEST_INDENT)}- ", start, start)
                inside.depth += inside.is_nameless and inside.is_empty
            elif in_run:
                lines.write(", ", start, start)
            inside.is_empty = False
            _write_scalar(lines, token)
        is_value = not (token["is_key"] or token[0] in "[]{}")
        # The short values of an array share a line.
        after_key, in_run = bool(token["is_key"]), is_value and not after_key and end - start < 40
    return lines


def _is_json(text: str) -> bool:
    try:
        json.loads(text, strict=False)
    except (ValueError, RecursionError):
        try:  # JSON Lines
            return all(json.loads(line) for line in text.splitlines() if line.strip())
        except (ValueError, RecursionError):
            return False
    return True


def _write_scalar(lines: Rewriting, token: re.Match[str]) -> None:
    if token["is_key"]:
        lines.write(f"{_WORD_BREAK.sub(' ', _decode(token['string'][1:-1]))}: ", *token.span())
    elif token["string"]:
        for run in _RUN.finditer(token.string, token.start() + 1, token.end() - 1):
            lines.write(_decode(run[0]), *run.span())
    else:
        lines.write(_CONSTANTS.get(token[0], token[0]), *token.span())


def _decode(escaped: str) -> str:
    """On one line. Half of a surrogate pair, which no tokenizer takes, becomes a question mark."""
    decoded = str(json.loads(f'"{escaped}"', strict=False))
    return re.sub(r"\s", " ", decoded.encode(errors="replace").decode())
