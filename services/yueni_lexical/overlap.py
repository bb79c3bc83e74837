"""The overlap measures of Pakray et al.: how much of the hypothesis the premise holds."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Hashable, Sequence
from functools import lru_cache

from rapidfuzz.distance import LCSseq

from yueni.contracts.measures import Measures, WordMatch
from yueni.contracts.tokens import Entities, TokenizedPair
from yueni.resources.lexicons.wordnet import load_wordnet
from yueni.text.words import LONGEST_WORD, Tokens
from yueni.verdicts import Pair, Span

# spaCy takes these into some mentions of an entity and not into others.
_OUTSIDE_NAMES = frozenset({"the", "a", "an", "'s"})


def english_measures(
    pair: Pair, tokens: TokenizedPair, entities: Entities, *, explain: bool
) -> Measures:
    """`entities` are those of the hypothesis."""
    premise, hypothesis = tokens.premise.words, tokens.hypothesis.words
    stems = set(tokens.premise.base_forms)
    partners = _synonym_partners(premise, hypothesis)
    names = _entity_stems(tokens.hypothesis, entities)
    values = {
        "wordnet_unigram": _share(len(partners) - partners.count(None), len(partners)),
        "bigram": _share(*_count_found(_pairs(premise, 1), _pairs(hypothesis, 1))),
        "lcs": _share(LCSseq.similarity(hypothesis, premise), len(hypothesis)),
        "skip_bigram": _share(*_count_found(_pairs(premise, 2), _pairs(hypothesis, 2))),
        "stem": _share(*_count_found(stems, tokens.hypothesis.base_forms)),
        "named_entity": _share(sum(name <= stems for name in names), len(names)),
    }
    return Measures(values=values, matches=_matches(pair, tokens, partners) if explain else None)


def ngram_measures(pair: Pair, tokens: TokenizedPair, *, explain: bool) -> Measures:
    premise, hypothesis = tokens.premise.words, tokens.hypothesis.words
    unigrams = _count_found(premise, hypothesis)
    bigrams = _count_found(_pairs(premise, 1), _pairs(hypothesis, 1))
    trigrams = _count_found(_triples(premise), _triples(hypothesis))
    values = {
        "unigram": _share(*unigrams),
        "bigram": _share(*bigrams),
        "trigram": _share(*trigrams),
        "total": _share(
            unigrams[0] + bigrams[0] + trigrams[0], unigrams[1] + bigrams[1] + trigrams[1]
        ),
    }
    if not explain:
        return Measures(values=values)
    partners = list(map(_first_places(premise).get, hypothesis))
    return Measures(values=values, matches=_matches(pair, tokens, partners))


def _share(found: int, sought: int) -> float | None:
    return found / sought if sought else None


def _count_found(held: Collection[Hashable], sought: Collection[Hashable]) -> tuple[int, int]:
    return sum(map(set(held).__contains__, sought)), len(sought)


def _pairs(words: Sequence[str], distance: int) -> list[tuple[str, str]]:
    return list(zip(words, words[distance:], strict=False))


def _triples(words: Sequence[str]) -> list[tuple[str, str, str]]:
    return list(zip(words, words[1:], words[2:], strict=False))


def _first_places(words: Sequence[str]) -> dict[str, int]:
    return dict(zip(reversed(words), reversed(range(len(words))), strict=True))


def _synonym_partners(premise: Sequence[str], hypothesis: Sequence[str]) -> list[int | None]:
    """For each word of the hypothesis, where the premise has it, or a word with a same synonym."""
    places = _first_places(premise)
    missing = {word: _synonyms(word) for word in hypothesis if word not in places}
    wanted = frozenset[str]().union(*missing.values())
    offered = {
        synonym: place
        for word, place in places.items()
        if wanted
        for synonym in _synonyms(word) & wanted
    }
    for word, synonyms in missing.items():
        if shared := synonyms & offered.keys():
            places[word] = min(offered[synonym] for synonym in shared)
    return list(map(places.get, hypothesis))


def _synonyms(word: str) -> frozenset[str]:
    return _cached_synonyms(word) if len(word) <= LONGEST_WORD else frozenset()


@lru_cache(maxsize=2**15)
def _cached_synonyms(word: str) -> frozenset[str]:
    return frozenset(load_wordnet().synonyms(word))


def _entity_stems(tokens: Tokens, entities: Entities) -> list[set[str]]:
    stems = (
        set(tokens.base_forms[bisect_right(tokens.ends, start) : bisect_left(tokens.starts, end)])
        for start, end in zip(entities.starts, entities.ends, strict=True)
    )
    return [name for each in stems if (name := each - _OUTSIDE_NAMES)]


def _matches(pair: Pair, tokens: TokenizedPair, partners: Sequence[int | None]) -> list[WordMatch]:
    def span(text: str, side: Tokens, index: int) -> Span:
        return Span.of(text, side.starts[index], side.ends[index])

    return [
        WordMatch(
            premise=span(pair.premise, tokens.premise, partner),
            hypothesis=span(pair.hypothesis, tokens.hypothesis, index),
        )
        for index, partner in enumerate(partners)
        if partner is not None
    ]
