"""Shows one verdict to a person."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Console
from rich.text import Text

from yueni.formats.terminal import CONTROLS
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, coarsen
from yueni.verdicts import Verdict
from yueni_cli.output import console, table

_BAR_WIDTH = 24
# The characters that are shown on each side of a reason's words.
_CONTEXT = 60
_MARKS = {
    CONTRADICTION: "bold underline red",
    NEUTRAL: "bold underline yellow",
    None: "bold underline cyan",
}


def show_verdict(verdict: Verdict, premise: str, hypothesis: str) -> None:
    out = console()
    out.print(_headline(verdict.label, verdict.confidence))
    _show_reason(out, verdict.explanation or {}, premise, hypothesis)
    if verdict.probabilities and out.is_terminal:
        width = max(map(len, verdict.probabilities))
        for label, probability in verdict.probabilities.items():
            bar = "█" * round(probability * _BAR_WIDTH)
            out.print(f"  {label:{width}}  {probability:.3f}  {bar}", style="dim")
    for span in verdict.evidence or ():
        out.print(Text.assemble((f"evidence [{span.start}:{span.end}] ", "dim"), span.text))
    _show_explanation(out, verdict.explanation or {}, premise, hypothesis)
    for vote in verdict.votes or ():
        out.print(Text.assemble(f"{vote.system}: ", _headline(vote.label, vote.confidence)))
        _show_reason(out, vote.explanation or {}, premise, hypothesis)
        _show_explanation(out, vote.explanation or {}, premise, hypothesis)


def _headline(label: str, confidence: float | None) -> Text:
    colour = "red" if label == CONTRADICTION else "yellow"
    style = "bold green" if coarsen(label, "two-way") == ENTAILMENT else f"bold {colour}"
    return Text.assemble((label, style), "" if confidence is None else f" {confidence:.3f}")


def _show_reason(
    out: Console, explanation: Mapping[str, Any], premise: str, hypothesis: str
) -> None:
    if not (reason := explanation.get("reason")):
        return
    out.print(Text(CONTROLS.sub(" ", reason["sentence"])), soft_wrap=True)
    for side, text in (("hypothesis", hypothesis), ("premise", premise)):
        # A translated verdict's words have no place in the caller's text.
        if spans := [span for span in reason[side] if "start" in span]:
            marked = _marked(text, spans, brackets=not out.is_terminal)
            out.print(Text.assemble((f"{side}: ", "dim"), marked), soft_wrap=True)


def _marked(text: str, spans: Iterable[Mapping[str, Any]], *, brackets: bool) -> Text:
    """The spans, which are in order, each with the text around it."""

    def around(start: int, end: int) -> str:
        head = _CONTEXT if start else 0
        tail = _CONTEXT if end < len(text) else 0
        if end - start <= 2 * _CONTEXT:
            return text[start:end]
        return f"{text[start : start + head]}…{text[end - tail : end]}"

    parts, done = [], 0
    for span in spans:
        words = f"[{span['text']}]" if brackets else span["text"]
        parts += [(around(done, span["start"]), ""), (words, _MARKS[span.get("label")])]
        done = span["end"]
    parts.append((around(done, len(text)), ""))
    return Text.assemble(
        *((CONTROLS.sub(" ", re.sub(r"\s+", " ", x)), style) for x, style in parts)
    )


def _show_explanation(
    out: Console, explanation: Mapping[str, Any], premise: str, hypothesis: str
) -> None:
    for name, part in explanation.items():
        if name == "matches" and part:
            for side, text in (("premise", premise), ("hypothesis", hypothesis)):
                out.print(_matched(out, side, text, [match[side] for match in part]))
        elif isinstance(part, list) and part and isinstance(part[0], dict):
            rows = table(*part[0], title=name)
            for row in part:
                rows.add_row(*(_cell(row.get(heading)) for heading in part[0]))
            out.print(rows)
        elif name != "reason" and part not in (None, [], {}):
            out.print(Text.assemble((f"{name}: ", "dim"), _cell(part)))


def _matched(out: Console, side: str, text: str, spans: Iterable[Mapping[str, Any]]) -> Text:
    if not out.is_terminal:
        return Text(f"matched in the {side}: " + ", ".join(span["text"] for span in spans))
    # One for one, so that the offsets hold.
    marked = Text(CONTROLS.sub(" ", text.replace("\r", " ")))
    for span in spans:
        marked.stylize("bold cyan", span["start"], span["end"])
    return Text.assemble((f"{side}: ", "dim"), marked)


def _cell(value: object) -> str:
    match value:
        case None:
            return "-"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.3f}"
        case {"start": _, "text": str(text)}:
            return text
        case dict():
            return ", ".join(f"{name} {_cell(item)}" for name, item in value.items())
        case list():
            return ", ".join(map(_cell, value))
    return str(value)
