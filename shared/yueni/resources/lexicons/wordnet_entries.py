"""The entries of the WordNet table, from NLTK, which only a build of the table has to load."""

import warnings
from collections.abc import Iterator
from typing import Any

from nltk.corpus.reader import WordNetCorpusReader
from nltk.corpus.reader.wordnet import Lemma, Synset

from yueni.resources.lexicons.table import Entry
from yueni.resources.nltk_data import folder_for_nltk

_PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_SENSE_KEY_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_RELATIONS = [
    ("hypernym", Synset.hypernyms),
    ("hypernym", Synset.instance_hypernyms),
    ("hyponym", Synset.hyponyms),
    ("hyponym", Synset.instance_hyponyms),
    ("entailment", Synset.entailments),
    ("cause", Synset.causes),
    ("similar", Synset.similar_tos),
    ("part_holonym", Synset.part_holonyms),
    ("member_holonym", Synset.member_holonyms),
    ("substance_holonym", Synset.substance_holonyms),
]
_LINKS = [
    ("antonym", Lemma.antonyms),
    ("derivation", Lemma.derivationally_related_forms),
    ("pertainym", Lemma.pertainyms),
]


class _Reader(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """This is WordNet 3.0 itself, so NLTK need not look for another copy to map it onto."""


def open_wordnet() -> Any:
    # It warns that it has no other languages.
    with warnings.catch_warnings(action="ignore"):
        return _Reader(folder_for_nltk("wordnet"), None)


def read_entries() -> Iterator[Entry]:
    wordnet = open_wordnet()
    for synset in wordnet.all_synsets():
        yield from _synset_entries(synset)
    for pos in _PARTS_OF_SPEECH:
        yield from _form_entries(wordnet, pos)
    # `Lemma.count` searches a file on each call, which would take longer than all the rest.
    for sense_key, offset, _, count in map(str.split, wordnet.raw("index.sense").splitlines()):
        if count != "0":
            name, _, place = sense_key.partition("%")
            yield "count", f"{offset}-{_SENSE_KEY_TYPES[place[0]]} {_plain(name)}", count


def _synset_entries(synset: Synset) -> Iterator[Entry]:
    own = _identity(synset)
    for name in dict.fromkeys(map(_plain, synset.lemma_names())):
        yield "lemmas", own, name
    for relation, related in _RELATIONS:
        # NLTK gives them in no fixed order.
        for other in sorted(map(_identity, related(synset))):
            yield relation, own, other
    for lemma in synset.lemmas():
        for link, linked in _LINKS:
            for other in linked(lemma):
                yield link, _sense(lemma), _sense(other)


def _form_entries(wordnet: Any, pos: str) -> Iterator[Entry]:
    for name in wordnet.all_lemma_names(pos):
        senses = (_identity(lemma.synset()) for lemma in wordnet.lemmas(name, pos))
        for synset in dict.fromkeys(senses):
            yield f"senses {pos}", _plain(name), synset
    for ending, replacement in wordnet.MORPHOLOGICAL_SUBSTITUTIONS[pos]:
        yield "endings", pos, f"{ending} {replacement}"
    for form, *bases in map(str.split, wordnet.raw(f"{_PARTS_OF_SPEECH[pos]}.exc").splitlines()):
        for base in bases:
            yield f"exception {pos}", _plain(form), _plain(base)


def _identity(synset: Synset) -> str:
    return f"{synset.offset():08}-{synset.pos().replace('s', 'a')}"


def _sense(lemma: Lemma) -> str:
    return f"{_identity(lemma.synset())} {_plain(lemma.name())}"


def _plain(name: str) -> str:
    return name.replace("_", " ").lower()
