"""What WordNet and FrameNet say about a lemma, in all its senses and parts of speech."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from yueni.resources.lexicons.frame_relations import FRAME_RELATIONS
from yueni.resources.lexicons.framenet import load_framenet
from yueni.resources.lexicons.wordnet import PARTS_OF_SPEECH, Synset, load_wordnet

_LINKS = 3
_REMEMBERED_LEMMAS = 2**15


class Term(NamedTuple):
    """A lemma is not its own synonym or hypernym: that is an exact match."""

    synonyms: tuple[str, ...]
    hypernyms: tuple[str, ...]
    antonyms: tuple[str, ...]
    # The frames that it evokes; then, for each relation, the frames one link from those.
    frames: tuple[tuple[str, ...], ...]


@lru_cache(_REMEMBERED_LEMMAS)
def look_up(lemma: str) -> Term:
    wordnet = load_wordnet()
    senses = _senses(lemma)
    antonyms = {word for sense in senses for word, _ in wordnet.linked(lemma, sense, "antonym")}
    return Term(_other_lemmas(senses, lemma), hypernyms(lemma), tuple(antonyms), _frames(lemma))


@lru_cache(_REMEMBERED_LEMMAS)
def hypernyms(lemma: str) -> tuple[str, ...]:
    return _other_lemmas(load_wordnet().reachable(_senses(lemma), "hypernym", _LINKS), lemma)


def _senses(lemma: str) -> list[Synset]:
    wordnet = load_wordnet()
    return [sense for pos in PARTS_OF_SPEECH for sense in wordnet.senses(lemma, pos)]


def _other_lemmas(synsets: Iterable[Synset], lemma: str) -> tuple[str, ...]:
    return tuple(set[str]().union(*map(load_wordnet().lemmas, synsets)) - {lemma})


def _frames(lemma: str) -> tuple[tuple[str, ...], ...]:
    framenet = load_framenet()
    evoked = framenet.frames(lemma)
    related = (
        {
            other
            for frame in evoked
            for other in framenet.parents(frame, relation) + framenet.children(frame, relation)
        }
        for relation in FRAME_RELATIONS
    )
    return tuple(map(tuple, (evoked, *related)))
