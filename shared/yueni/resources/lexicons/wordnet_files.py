"""Reads WordNet's database files, as the manual pages wndb(5) and senseidx(5) lay them out."""

from collections.abc import Iterator
from pathlib import Path

from yueni.resources.lexicons.table import Entry
from yueni.resources.nltk_data import corpus_folder

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_SENSE_KEY_TYPES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_RELATIONS = {
    "@": "hypernym",
    "@i": "hypernym",
    "~": "hyponym",
    "~i": "hyponym",
    "*": "entailment",
    ">": "cause",
    "&": "similar",
    "#p": "part_holonym",
    "#m": "member_holonym",
    "#s": "substance_holonym",
}
_LINKS = {"!": "antonym", "+": "derivation", "\\": "pertainym"}
_WHOLE_SYNSETS = "0000"


def read_entries() -> Iterator[Entry]:
    folder = corpus_folder("wordnet")
    for pos, name in _FILES.items():
        for form, *bases in _records(folder / f"{name}.exc"):
            for base in bases:
                yield f"exception {pos}", _lemma(form), _lemma(base)
        for lemma, _, count, *rest in _records(folder / f"index.{name}"):
            for offset in rest[-int(count) :]:
                yield f"senses {pos}", _lemma(lemma), f"{offset}-{pos}"
    for sense_key, offset, _, count in _records(folder / "index.sense"):
        if count != "0":
            lemma, _, place = sense_key.partition("%")
            yield "count", f"{offset}-{_SENSE_KEY_TYPES[place[0]]} {_lemma(lemma)}", count
    yield from _synset_entries(folder)


def _synset_entries(folder: Path) -> Iterator[Entry]:
    lemmas = {synset: members for synset, members, _ in _synsets(folder)}
    for synset, members, pointers in _synsets(folder):
        for lemma in dict.fromkeys(members):
            yield "lemmas", synset, lemma
        for symbol, offset, pos, ends in pointers:
            target = f"{offset}-{pos}"
            if ends == _WHOLE_SYNSETS and symbol in _RELATIONS:
                yield _RELATIONS[symbol], synset, target
            elif ends != _WHOLE_SYNSETS and symbol in _LINKS:
                start, end = (number - 1 for number in bytes.fromhex(ends))
                source = f"{synset} {members[start]}"
                yield _LINKS[symbol], source, f"{target} {lemmas[target][end]}"


def _synsets(folder: Path) -> Iterator[tuple[str, list[str], list[list[str]]]]:
    """Each synset, with its lemmas and its pointers of four fields."""
    for pos, name in _FILES.items():
        for offset, _, _, size, *rest in _records(folder / f"data.{name}"):
            end = 2 * int(size, 16)
            count, *fields = rest[end:]
            pointers = [fields[4 * index : 4 * index + 4] for index in range(int(count))]
            yield f"{offset}-{pos}", [_lemma(word) for word in rest[:end:2]], pointers


def _records(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8") as lines:
        # The licence heads each file, indented.
        yield from (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def _lemma(word: str) -> str:
    # An adjective may carry a marker of its position, as in "outback(a)".
    return word.partition("(")[0].replace("_", " ").lower()
