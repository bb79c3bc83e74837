"""Pairs that swap a phrase for a wider or narrower one, in a slot whose polarity is known."""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from training.pair_sets import Example
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL

Table = dict[str, Any]

_SHARES = {"downward": 55, "upward": 26, "neither": 5, "opposed": 14}
_SIBLING_SHARE = 0.08


def pairs(language: str, chance: random.Random) -> Iterator[Example]:
    words = wording("monotone", language)
    while True:
        yield _example(words, chance)


def wording(name: str, language: str) -> Table:
    path = Path(__file__).parents[1] / "data" / "frames" / f"{name}_{language}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def inflect(phrase: str, form: int) -> str:
    """Form 1 of "[buy|bought] a hat" is "bought a hat"."""
    return re.sub(r"\[(.*?)\]", lambda match: match[1].split("|")[form], phrase)


def sentence(frame: str, fields: dict[str, str]) -> str:
    text = re.sub(r"\b([Aa]) (?=[aeiouAEIOU])", r"\1n ", frame.format_map(fields))
    return text[0].upper() + text[1:]


def label(polarity: str, *, widens: bool) -> str:
    """The label where the hypothesis has the wider phrase, or else the narrower one."""
    if polarity == "opposed":
        # The premise denies and the hypothesis affirms.
        return NEUTRAL if widens else CONTRADICTION
    return ENTAILMENT if polarity == ("upward" if widens else "downward") else NEUTRAL


def _example(words: Table, chance: random.Random) -> Example:
    [polarity] = chance.choices(list(_SHARES), list(_SHARES.values()))
    slot = chance.choice(("noun", "verb"))
    frame = chance.choice(words["frames"][slot][polarity])
    frames = frame if polarity == "opposed" else [frame, frame]
    topic = chance.choice(words["topics"])
    verb = chance.choice(topic["verbs"])
    joins = not any(mark in each for mark in words["no_joining_with"] for each in frames)
    if slot == "noun":
        narrow, wide, sibling = _nouns(words, topic, chance, joins=joins)
    else:
        narrow, wide, sibling = _verbs(words, topic, chance, joins=joins)
    widens = chance.random() < 0.5
    phrases = [narrow, wide] if widens else [wide, narrow]
    answer = label(polarity, widens=widens)
    if chance.random() < _SIBLING_SHARE:
        phrases, answer = chance.sample([narrow, sibling], 2), NEUTRAL
    context = {name: chance.choice(options) for name, options in words["context"].items()}
    context |= {"counter": topic.get("counter", ""), "happened": chance.choice(topic["happened"])}
    context |= _forms(words, "verb", verb)
    sides = [
        sentence(each, context | _forms(words, slot, phrase))
        for each, phrase in zip(frames, phrases, strict=True)
    ]
    if polarity == "opposed":
        chance.shuffle(sides)
    return Example(sides[0], sides[1], answer, f"{polarity}: {frames[0]}")


def _forms(words: Table, slot: str, phrase: str) -> dict[str, str]:
    return {name: inflect(phrase, form) for form, name in enumerate(words["forms"][slot])}


def _nouns(words: Table, topic: Table, chance: random.Random, *, joins: bool) -> list[str]:
    """A narrow phrase, a wider one, and one that neither holds the first nor lies within it."""
    family = chance.choice(topic["nouns"]).split(", ")
    wide, *kinds = (noun if "[" in noun else noun + words["plural"] for noun in family)
    narrow, sibling = chance.sample(kinds, 2)
    modifier = chance.choice(topic["modifiers"]).format
    head = chance.choice((narrow, wide))
    options = [
        [narrow, wide, sibling],
        [modifier(head), head, sibling],
        [modifier(narrow), chance.choice((wide, modifier(wide))), modifier(sibling)],
    ]
    if joins:
        either = words["noun_or"].format(*chance.sample([narrow, sibling], 2))
        options.append([narrow, either, sibling])
    return chance.choices(options, (4, 5, 1, 2)[: len(options)])[0]


def _verbs(words: Table, topic: Table, chance: random.Random, *, joins: bool) -> list[str]:
    """As `_nouns`, for verb phrases."""
    (wide, *kinds), (other, *_) = (each.split(", ") for each in chance.sample(words["actions"], 2))
    verb = chance.choice(topic["verbs"])
    nouns = _nouns(words, topic, chance, joins=joins)
    options = [
        [words["object"].format(verb=verb, noun=inflect(noun, 0)) for noun in nouns],
        [chance.choice(kinds).format(wide), wide, other],
        [chance.choice(words["adverbials"]).format(wide), wide, other],
    ]
    if joins:
        first, second = chance.sample([wide, other], 2)
        fields = _forms(words, "verb", first) | {"second_do": inflect(second, 0)}
        options.append([wide, words["verb_or"].format(first, second, **fields), other])
        options.append([words["verb_and"].format(first, second, **fields), wide, options[0][0]])
    return chance.choices(options, (5, 3, 2, 2, 2)[: len(options)])[0]
