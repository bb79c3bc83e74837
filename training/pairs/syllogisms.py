"""Short arguments over three terms or three clauses, labelled by checking every model."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, product
from typing import NamedTuple

from training.pair_sets import Example
from training.pairs.monotone import Table, inflect, sentence, wording
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL

# A region of the Venn diagram, which is also a row of the truth table.
Region = tuple[bool, ...]

_REGIONS = list(product((False, True), repeat=3))
# A model is its inhabited regions, and the one among them that holds the named individual.
_MODELS = [
    ([region for index, region in enumerate(_REGIONS) if inhabited >> index & 1], named)
    for inhabited in range(256)
    for place, named in enumerate(_REGIONS)
    if inhabited >> place & 1
]
_FORMS = {
    "terms": ("all", "all", "all", "no", "no", "some", "some_not", "is", "is_not"),
    "clauses": ("if", "if", "if", "or", "or", "and", "fact", "fact", "fact"),
}
_SINGLE = ("is", "is_not", "fact")


class Claim(NamedTuple):
    form: str
    first: int
    second: int = 0
    # Only clauses are negated this way.
    not_first: bool = False
    not_second: bool = False


def pairs(language: str, chance: random.Random) -> Iterator[Example]:
    words = wording("syllogisms", language)
    for wanted in cycle((ENTAILMENT, NEUTRAL, CONTRADICTION)):
        family = chance.choice(("terms", "terms", "clauses"))
        size = chance.choice((1, 2, 2, 2, 2, 3))
        while True:
            claims = [_claim(family, chance) for _ in range(size + 1)]
            if len(set(claims)) == len(claims) and label(claims[:-1], claims[-1]) == wanted:
                break
        *premises, hypothesis = _say(claims, words[family], words, chance)
        kind = f"{' + '.join(each.form for each in claims[:-1])} > {claims[-1].form}"
        yield Example(words["space"].join(premises), hypothesis, wanted, kind)


def label(premises: Sequence[Claim], hypothesis: Claim) -> str | None:
    """None where the premises clash, or where careful readers could disagree."""
    answers = set()
    for strong in (False, True):
        possible = frozenset.intersection(*(_models(each, strong) for each in premises))
        true = possible & _models(hypothesis, strong)
        if not possible or (hypothesis.form == "if" and _is_idle(hypothesis, possible)):
            return None
        answers.add(ENTAILMENT if true == possible else NEUTRAL if true else CONTRADICTION)
    return answers.pop() if len(answers) == 1 else None


def _is_idle(conditional: Claim, possible: frozenset[int]) -> bool:
    """Once either clause is settled, the "if" of logic parts from that of speech."""
    facts = (Claim("fact", part) for part in (conditional.first, conditional.second))
    return any(len(possible & _models(fact, False)) in (0, len(possible)) for fact in facts)


@cache
def _models(claim: Claim, strong: bool) -> frozenset[int]:
    """In the strong reading no term is empty, and "or" excludes both."""
    return frozenset(
        index
        for index, (regions, named) in enumerate(_MODELS)
        if not strong or all(map(any, zip(*regions, strict=True)))
        if _holds(claim, regions, named, strong)
    )


def _holds(claim: Claim, regions: list[Region], named: Region, strong: bool) -> bool:
    members = [region[claim.second] for region in regions if region[claim.first]]
    first, second = named[claim.first] != claim.not_first, named[claim.second] != claim.not_second
    return {
        "all": all(members),
        "no": not any(members),
        "some": any(members),
        "some_not": not all(members),
        "is": first,
        "is_not": not first,
        "fact": first,
        "if": second or not first,
        "or": first != second if strong else first or second,
        "and": first and second,
    }[claim.form]


def _claim(family: str, chance: random.Random) -> Claim:
    form = chance.choice(_FORMS[family])
    first, second = chance.sample(range(3), 2)
    not_first, not_second = (family == "clauses" and chance.random() < 0.35 for _ in range(2))
    if form in _SINGLE:
        return Claim(form, first, not_first=not_first)
    return Claim(form, first, second, not_first, not_second)


def _say(claims: list[Claim], pools: list[str], words: Table, chance: random.Random) -> list[str]:
    content = chance.sample(chance.choice(pools).split(", "), 3)
    name = chance.choice(words["names"])
    sentences = []
    for claim in claims:
        first, second = content[claim.first], content[claim.second]
        fields = {
            "name": name,
            "a": inflect(first, claim.not_first),
            "b": inflect(second, claim.not_second),
            "as": inflect(first, 1),
            "bs": inflect(second, 1),
        }
        sentences.append(sentence(chance.choice(words["forms"][claim.form]), fields))
    return sentences
