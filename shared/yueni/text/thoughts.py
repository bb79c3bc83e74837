"""Finds the reasoning that a language model writes before its reply."""

import re

_OPENING, _CLOSING = r"<think", r"</think(?:ing)?>"
# A chat template may hold the opening tag, so that the reply has only the closing one.
_THOUGHT = re.compile(
    rf"\s*{_OPENING}.*?{_CLOSING}|(?:(?!{_OPENING}).)*?(?<![ `]){_CLOSING}", re.DOTALL
)
_ANY_OPENING = re.compile(rf"\s*(?:{_OPENING}(?:ing)?>|\[THINK\])")
_ANY_CLOSING = re.compile(rf"{_CLOSING}|\[/THINK\]")


def thought_end(reply: str) -> int:
    """Where the reply proper begins. A closing tag that is only spoken of ends nothing."""
    return thought.end() if (thought := _THOUGHT.match(reply)) else 0


def without_thoughts(reply: str, source: str) -> str:
    """For a reply that renders `source`, whose own tags are kept. Empty if it is all thought."""
    closings, quoted = list(_ANY_CLOSING.finditer(reply)), len(_ANY_CLOSING.findall(source))
    if len(closings) > quoted:
        return reply[closings[-quoted - 1].end() :]
    return "" if _ANY_OPENING.match(reply) and not _ANY_OPENING.match(source) else reply
