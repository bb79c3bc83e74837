"""The model-labelled answers in `training/data/answers`, each a family of right and wrong twins.

In an answer, `<<right=>wrong>>` is contradicted on its second side, `<<right+>added>>` is
unsupported there, and `~~text~~` claims nothing.
"""

import random
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from training.reader.answers import TALK, Answer, Mark
from yueni.labels import CONTRADICTION, NEUTRAL

FOLDER = Path(__file__).parents[1] / "data" / "answers"
_MARK = re.compile(
    r"<<(?P<right>.*?)(?P<kind>=>|\+>)(?P<wrong>.*?)>>|~~(?P<talk>[^~].*?)~~", re.DOTALL
)


class Family(NamedTuple):
    documents: tuple[str, ...]
    question: str | None
    template: str
    kind: str

    @property
    def choices(self) -> int:
        return sum(not mark["talk"] for mark in _MARK.finditer(self.template))

    def twin(self, is_wrong: Callable[[int], bool]) -> Answer:
        """`is_wrong` is asked about each choice, by its number."""
        text, marks, done, number = "", [], 0, 0
        for mark in _MARK.finditer(self.template):
            text += self.template[done : mark.start()]
            done = mark.end()
            words, label = mark["talk"], TALK
            if not words:
                words, label = mark["right"], ""
                if is_wrong(number):
                    words, label = mark["wrong"], CONTRADICTION if mark["kind"] == "=>" else NEUTRAL
                number += 1
            if label:
                # Where leaving words out is the fault, what follows takes the blame.
                marks.append(Mark(len(text), len(text) + (len(words) or 2), label))
            text += words
        text += self.template[done:]
        supported = all(mark.label == TALK for mark in marks)
        given = self.documents, self.question, text, supported, marks
        return Answer(*given, self.documents[0], self.kind, marks_talk=True)

    def any_twin(self, chance: random.Random) -> Answer:
        share = 0.5 if self.choices < 3 else 0.35
        return self.twin(lambda _: chance.random() < share)


def families(pattern: str, folder: Path = FOLDER) -> list[list[Family]]:
    """By source, from the files whose names match."""
    return [
        [
            Family(tuple(source["documents"]), question or None, text, path.stem.split("_")[1])
            for question, text in source["answers"]
        ]
        for path in sorted(folder.glob(f"{pattern}.toml"))
        for source in tomllib.loads(path.read_text("utf-8"))["source"]
    ]
