"""Puts values and statements about them into words, from a language's table."""

import random
import re
import tomllib
from datetime import date
from pathlib import Path
from typing import Any

from training.pairs.intervals import Statement

Table = dict[str, Any]

_SYNONYMS = re.compile(r"\(([^()]*)\)")
_WINDOW = 7


class Wording:
    def __init__(self, language: str, chance: random.Random) -> None:
        path = Path(__file__).parents[1] / "data" / "frames" / f"quantities_{language}.toml"
        self.table: Table = tomllib.loads(path.read_text(encoding="utf-8"))
        self.chance = chance

    def ticks(self, scale: Table) -> range:
        """A few neighbouring values, so that a pair turns on a near comparison."""
        first, last, step = self.chance.choice(scale["ranges"])
        values = range(first, last + 1, step)
        start = self.chance.randint(0, max(0, len(values) - _WINDOW))
        return values[start : start + _WINDOW]

    def subjects(self, name: str, count: int) -> list[str]:
        return self.chance.sample(self.table["subjects"][name], count)

    def relations(self, scale: Table) -> list[str]:
        return [*self.table["relations"][scale["relations"]], *scale.get("also", {})]

    def phrase(self, scale: Table, statement: Statement) -> str:
        wordings = self.table["relations"][scale["relations"]] | scale.get("also", {})
        return self.fill(
            wordings[statement.relation],
            at=scale.get("at", ""),
            a=self.value(scale, statement.value),
            b=self.value(scale, statement.upper) if statement.relation == "between" else "",
            decade=str(statement.value // 10 * 10),
        )

    def value(self, scale: Table, value: int) -> str:
        forms = self.table["forms"][scale["forms"]]
        return self.chance.choice([text for form in forms if (text := _written(form, value))])

    def fill(self, frame: str, **slots: str) -> str:
        """Each "(this|that)" in a frame holds wordings that mean the same."""
        chosen = _SYNONYMS.sub(lambda group: self.chance.choice(group[1].split("|")), frame)
        return chosen.format(**slots)

    def sentence(self, frame: str, **slots: str) -> str:
        text, stop = self.fill(frame, **slots), str(self.table["stop"])
        return text[0].upper() + text[1:].removesuffix(stop) + stop

    def join(self, sentences: list[str]) -> str:
        return str(self.table["space"]).join(self.chance.sample(sentences, len(sentences)))


def _written(form: Table, value: int) -> str | None:
    """None if this form cannot express the value."""
    text: str = form["text"]
    if "{day" in text:
        return text.format(day=date.fromordinal(value))
    count, rest = divmod(value - form.get("zero", 0), form.get("unit", 1))
    names = form.get("names", [])
    least, most = form.get("n", (1, len(names) or value))
    if not least <= count <= most or bool(rest) != ("{rest" in text):
        return None
    name = names[count - 1] if names else ""
    return text.format(n=count, rest=rest, name=name, s="" if count == 1 else "s")
