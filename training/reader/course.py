"""Chooses what the reader is taught next."""

import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from training.reader.answers import LEFT_OUT, TALK, Answer, Mark, by_source, is_set_aside, public
from training.reader.limits import limit_answers
from training.reader.miscounts import miscounted
from training.reader.written import Family, families
from yueni.labels import NEUTRAL
from yueni_neural.reader.adapters import LIMITS

Item = TypeVar("Item")

# By reader: the share of the time that each set gets. Those that start with a language are
# model-labelled, and name files. Drills dwell on what is easily misread, such as whose item it is.
SHARES = {
    "en": {
        "ragtruth": 0.42,
        "en": 0.24,
        "en_drills": 0.05,
        "summedits": 0.09,
        "defacto": 0.09,
        "factcg": 0.04,
        "infotabs": 0.03,
        "expertqa": 0.02,
        "fm2": 0.02,
    },
    "multilingual": {
        "ja": 0.58,
        "ja_drills": 0.05,
        "ragtruth": 0.22,
        "en": 0.07,
        "defacto": 0.04,
        "summedits": 0.03,
        "infotabs": 0.01,
    },
}
# A reader's adapters for limits are taught all the same sets, and these besides.
SHARES["en" + LIMITS] = SHARES["en"] | {"en_limits": 0.4}
SHARES["multilingual" + LIMITS] = SHARES["multilingual"] | {"ja_limits": 0.35, "en_limits": 0.05}
# The share of topics that are given a twin with a changed number, if they can have one.
_MISCOUNTED = 0.5
_ANSWERS_AT_ONCE = {"ragtruth": 6, "infotabs": 6, "summedits": 4}
_LONGEST_SOURCE = {"defacto": 2200, "summedits": 4000}


class Topic(NamedTuple):
    """Answers that share a source, to be read together."""

    answers: list[Answer]
    language: str
    # Whether its right sentences so outnumber its wrong ones that only some are worth reading.
    is_thinned: bool = False


def topics(data: Path, name: str, chance: random.Random) -> Iterator[Topic]:
    if name.endswith("_limits"):
        yield from (Topic(each, name[:2]) for each in limit_answers(name[:2], chance))
        return
    is_written = name.startswith(("en", "ja"))
    for topic in _written(name, chance) if is_written else _public(data, name, chance):
        if chance.random() < _MISCOUNTED:
            twins = (miscounted(answer, topic.language, chance) for answer in topic.answers)
            topic.answers.extend([*filter(None, twins)][:1])
        yield topic


def _rounds(items: Sequence[Item], chance: random.Random) -> Iterator[Item]:
    while True:
        yield from chance.sample(items, len(items))


def _public(data: Path, name: str, chance: random.Random) -> Iterator[Topic]:
    fitted = [
        each
        for each in public(data, name)
        if not is_set_aside(each.group) and each.kind != LEFT_OUT
        if sum(map(len, each.documents)) <= _LONGEST_SOURCE.get(name, 10**6)
    ]
    for answers in _rounds(by_source(fitted), chance):
        count = min(len(answers), _ANSWERS_AT_ONCE.get(name, 3))
        yield Topic(chance.sample(answers, count), "en", name == "ragtruth")


def _written(name: str, chance: random.Random) -> Iterator[Topic]:
    sources = [each for each in families(f"{name}_*") if not is_set_aside_family(each)]
    for source in _rounds(sources, chance):
        waiting = [family.any_twin(chance) for family in chance.sample(source, len(source))]
        while waiting:
            count = chance.choice((1, 1, 2, 2, 3, 4))
            answers, waiting = waiting[:count], waiting[count:]
            vary = _variation(answers[0].documents, chance.choice(sources), chance)
            yield Topic(list(map(vary, answers)), name[:2])


def is_set_aside_family(source: list[Family]) -> bool:
    """Fewer than of the public sets, since these are not reported on."""
    return is_set_aside(source[0].documents[0]) and len(source[0].documents[0]) % 2 == 0


def _variation(
    documents: tuple[str, ...], other: list[Family], chance: random.Random
) -> Callable[[Answer], Answer]:
    """Now and then, retrieval also found something else, or only something else."""
    draw, foreign = chance.random(), other[0].documents
    if foreign == documents or draw > 0.15:
        return lambda answer: answer
    if draw > 0.025:
        both = documents + foreign if draw > 0.09 else foreign + documents
        return lambda answer: answer._replace(documents=both)
    return lambda answer: _unsupported(answer)._replace(documents=foreign)


def _unsupported(answer: Answer) -> Answer:
    talk = [mark for mark in answer.marks or () if mark.label == TALK]
    bounds = [0, *(bound for mark in talk for bound in mark[:2]), len(answer.text)]
    claims = [Mark(*each, NEUTRAL) for each in zip(bounds[::2], bounds[1::2], strict=True)]
    return answer._replace(supported=False, marks=[*talk, *(m for m in claims if m.end > m.start)])
