"""Pairs about times and amounts, whose labels follow from arithmetic."""

import random
from collections.abc import Iterator
from itertools import pairwise

from training.pair_sets import Example
from training.pairs.intervals import Statement, draw, judge, statement
from training.pairs.quantity_wording import Wording
from yueni.labels import CONTRADICTION, ENTAILMENT, LABELS, NEUTRAL

# The share of neutral pairs whose hypothesis is about something else.
_ELSEWHERE = 0.25
# Whether a claim holds before, during and after an event.
_PHASES = {"ahead": {0}, "begun": {1, 2}, "on": {1}, "off": {0, 2}, "over": {2}, "open": {0, 1}}


def pairs(language: str, chance: random.Random) -> Iterator[Example]:
    words = Wording(language, chance)
    while True:
        (make,) = chance.choices((_value, _span, _phase, _comparison, _chain), (11, 3, 2, 3, 2))
        yield make(words, chance)


def _value(words: Wording, chance: random.Random) -> Example:
    kind = chance.choice(list(words.table["scales"]))
    scale = words.table["scales"][kind]
    topic = words.table["topics"][scale["topic"]]
    subjects = chance.choice(list(topic))
    frame = scale.get("setting", "") + chance.choice(topic[subjects])
    who, other = words.subjects(subjects, 2)
    ticks, relations = words.ticks(scale), words.relations(scale)
    known, claimed, label = draw(ticks, relations, chance)
    premise_about = who
    if label == NEUTRAL and chance.random() < _ELSEWHERE:
        premise_about, known = other, chance.choice((claimed, statement(ticks, relations, chance)))
    premise = words.sentence(frame, who=premise_about, q=words.phrase(scale, known))
    hypothesis = words.sentence(frame, who=who, q=words.phrase(scale, claimed))
    return Example(premise, hypothesis, label, kind)


def _span(words: Wording, chance: random.Random) -> Example:
    """How long something took from its start and end, or its end from its start and length."""
    span, frames = chance.choice(words.table["spans"]), words.table["span_frames"]
    scale = words.table["scales"][span["scale"]]
    start, who = chance.choice(words.ticks(span)), words.subjects(span["subjects"], 1)[0]
    step = chance.choice(span["steps"])
    ticks = range(step, 7 * step, step)
    while True:
        known, claimed, label = draw(ticks, ("below", "above"), chance)
        # Calendar years give a length only to within a year, so a tie would be disputable.
        if known.value != claimed.value or known.relation == claimed.relation == "exactly":
            break
    began = words.phrase(scale, Statement("exactly", start))

    def say(frame: str, length: Statement) -> str:
        ended, lasted = words.phrase(scale, length.shifted(start)), words.phrase(span, length)
        return words.sentence(frames[frame], who=who, began=began, ended=ended, lasted=lasted)

    given, asked = chance.choice((("start_end", "duration"), ("start_duration", "end")))
    return Example(say(given, known), say(asked, claimed), label, f"span_{asked}")


def _phase(words: Wording, chance: random.Random) -> Example:
    """Whether something was ahead, going on or over at a given time."""
    span, frames = chance.choice(words.table["spans"]), words.table["span_frames"]
    scale = words.table["scales"][span["scale"]]
    ticks, who = words.ticks(scale), words.subjects(span["subjects"], 1)[0]
    claim, label = chance.choice(list(_PHASES)), chance.choice(LABELS["three-way"])
    time = chance.choice(ticks[2:-2])
    while True:
        start, end = sorted(chance.sample([tick for tick in ticks if tick != time], 2))
        given = chance.choice(("start_end", "start_end", "start", "end"))
        possible = {
            "start_end": {(time > start) + (time > end)},
            "start": {1, 2} if time > start else {0},
            "end": {2} if time > end else {0, 1},
        }[given]
        found = NEUTRAL if possible & _PHASES[claim] else CONTRADICTION
        if label == (ENTAILMENT if possible <= _PHASES[claim] else found):
            break
    began, ended, then = (words.phrase(scale, Statement("exactly", x)) for x in (start, end, time))
    premise = words.sentence(frames[given], who=who, began=began, ended=ended)
    hypothesis = words.sentence(frames[claim], who=who, then=then, time=words.value(scale, time))
    return Example(premise, hypothesis, label, "phase")


def _comparison(words: Wording, chance: random.Random) -> Example:
    """Which of two stated times or amounts is the greater."""
    topic = chance.choice(words.table["comparisons"])
    scale = words.table["scales"][chance.choice(topic["scales"])]
    ticks, label = words.ticks(scale), chance.choice(LABELS["three-way"])
    a, b, other = words.subjects(topic["subjects"], 3)
    relation = chance.choice(("above", "below"))
    elsewhere = label == NEUTRAL and chance.random() < _ELSEWHERE
    while True:
        first = statement(ticks, ("below", "above"), chance)
        second = Statement("exactly", chance.choice(ticks))
        found = judge(first, Statement(relation, second.value), ticks.step)
        if first.value != second.value and (elsewhere or found == label):
            break
    facts = [
        words.sentence(scale.get("setting", "") + topic["is"], who=who, q=words.phrase(scale, fact))
        for who, fact in ((a, first), (other if elsewhere else b, second))
    ]
    greater, lesser = (a, b) if relation == "above" else (b, a)
    kind = "order" if scale["relations"] == "time" else "comparison"
    return Example(words.join(facts), _ranked(words, topic, greater, lesser), label, kind)


def _chain(words: Wording, chance: random.Random) -> Example:
    """Two things are ranked only if every link between them points the same way."""
    topic = chance.choice(words.table["comparisons"])
    row = words.subjects(topic["subjects"], chance.choice((3, 3, 4)))
    label = chance.choice(LABELS["three-way"])
    first = chance.randrange(len(row) - 2)
    last = chance.randrange(first + 2, len(row))
    links = list(pairwise(row))
    if label == NEUTRAL:
        turned = chance.randrange(first, last)
        links[turned] = links[turned][1], links[turned][0]
    ends = [row[first], row[last]]
    if label == CONTRADICTION or (label == NEUTRAL and chance.random() < 0.5):
        ends.reverse()
    premise = words.join([_ranked(words, topic, *link) for link in links])
    return Example(premise, _ranked(words, topic, *ends), label, "chain")


def _ranked(words: Wording, topic: dict[str, str], greater: str, lesser: str) -> str:
    if words.chance.random() < 0.5:
        return words.sentence(topic["more"], a=greater, b=lesser)
    return words.sentence(topic["less"], a=lesser, b=greater)
