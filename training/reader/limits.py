"""Makes replies to questions such as "I am 19, may I?" from rules that set a limit."""

import random
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from training.reader.answers import Answer, Mark
from training.reader.written import FOLDER
from yueni.labels import CONTRADICTION


class Rule(NamedTuple):
    limits: list[int]
    # Wordings that allow values below the limit, and those that allow values above it.
    ceilings: list[str]
    floors: list[str]
    questions: list[str]
    allowed: list[str]
    refused: list[str]

    def state(self, chance: random.Random) -> tuple[str, int, bool]:
        """A sentence, its limit, and whether that is a ceiling."""
        wording, limit = chance.choice(self.ceilings + self.floors), chance.randint(*self.limits)
        return wording.format(limit), limit, wording in self.ceilings


def limit_answers(language: str, chance: random.Random) -> Iterator[list[Answer]]:
    """Without end: a yes and a no, each to a value below the limit and to one above it."""
    content = tomllib.loads((FOLDER.parent / f"limits_{language}.toml").read_text("utf-8"))
    rules = [Rule(*each) for each in content["rules"]]
    while True:
        rule, *others = chance.sample(rules, chance.choice((1, 1, 2, 3, 4)))
        sentence, limit, is_ceiling = rule.state(chance)
        sentences = [sentence, *(other.state(chance)[0] for other in others)]
        source = " ".join(chance.sample(sentences, len(sentences)))
        question = chance.choice(rule.questions)
        replies = {
            True: _reply(content["yes"], rule.allowed, chance),
            False: _reply(content["no"], rule.refused, chance),
        }
        below = chance.randint(limit // 2, limit - 1)
        above = chance.randint(limit + 1, limit * 3 // 2)
        yield [
            _answer(source, question.format(value), reply, says_yes == holds)
            for value, holds in ((below, is_ceiling), (above, not is_ceiling))
            for says_yes, reply in replies.items()
        ]


def _reply(frames: list[str], clauses: list[str], chance: random.Random) -> str:
    frame, clause = chance.choice(frames), chance.choice(clauses)
    opens_sentence = frame.startswith("{") or ". {" in frame
    return frame.format(clause.capitalize() if opens_sentence else clause)


def _answer(source: str, question: str, reply: str, is_right: bool) -> Answer:
    marks = [] if is_right else [Mark(0, len(reply), CONTRADICTION)]
    return Answer((source,), question, reply, is_right, marks, source, "limits", marks_talk=True)
