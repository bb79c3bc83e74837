"""Names in an English hypothesis that the premise lacks, which cross-encoders often overlook."""

from collections.abc import Set

from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from yueni.contracts.tokens import TokenizedPair
from yueni.text.words import LONGEST_WORD, Tokens
from yueni.verdicts import Pair
from yueni_lexical.regions import REGIONS

# Enough to take "Italian" for "Italy", and "Qaida" for "Qaeda".
_SAME_NAME = 0.85
# Near spellings are sought word by word, so only this far into a premise.
_WORDS_COMPARED = 5_000
_LINKING_WORDS = frozenset({"the", "a", "of", "and"})


def english_cues(pair: Pair, tokens: TokenizedPair) -> dict[str, float]:
    premise, hypothesis = tokens.premise.words, tokens.hypothesis.words
    held = REGIONS.union(premise)
    compared = list({word for word in premise[:_WORDS_COMPARED] if len(word) <= LONGEST_WORD})
    names = _capitalised(pair.hypothesis, tokens.hypothesis)
    if len(names) > max(3, 0.7 * len(hypothesis)):  # A title, where capitals say nothing.
        names = []
    missing = [index for index in names if not _is_held(hypothesis, index, held, compared)]
    used = set(hypothesis)
    dropped = [i for i in _capitalised(pair.premise, tokens.premise) if premise[i] not in used]
    return {
        "name_missing": any(missing),
        "name_replaced": not _neighbours(hypothesis, missing).isdisjoint(
            _neighbours(premise, dropped)
        ),
    }


def _capitalised(text: str, tokens: Tokens) -> list[int]:
    return [
        index
        for index, (start, end) in enumerate(zip(tokens.starts, tokens.ends, strict=True))
        if 3 <= end - start <= LONGEST_WORD and text[start:end].istitle()
    ]


def _is_held(words: list[str], index: int, held: Set[str], compared: list[str]) -> bool:
    """Whether the premise has this word, a near spelling, or an acronym that it is part of."""
    word = words[index]
    acronyms = (
        "".join(each[0] for each in words[start : start + size])
        for size in (2, 3)
        for start in range(max(0, index - size + 1), min(index, len(words) - size) + 1)
    )
    if word in held or not held.isdisjoint(acronyms):
        return True
    return bool(
        process.extractOne(word, compared, scorer=JaroWinkler.similarity, score_cutoff=_SAME_NAME)
    )


def _neighbours(words: list[str], places: list[int]) -> set[tuple[int, str]]:
    return {
        (side, words[place + side])
        for place in places
        for side in (-1, 1)
        if 0 <= place + side < len(words) and words[place + side] not in _LINKING_WORDS
    }
