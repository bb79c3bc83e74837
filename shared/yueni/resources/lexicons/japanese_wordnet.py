"""The Japanese WordNet. Its synsets are WordNet 3.0's, so `WordNet.related` applies to them."""

import unicodedata
from collections.abc import Iterator

from yueni.resources import once
from yueni.resources.lexicons.table import Entry, Table
from yueni.resources.lexicons.wordnet import Synset
from yueni.resources.nltk_data import corpus_folder


class JapaneseWordNet:
    def __init__(self, table: Table) -> None:
        self._get = table.get

    def synsets(self, lemma: str) -> tuple[Synset, ...]:
        """In no order of frequency, since this WordNet records none."""
        return self._get("synsets", _normalise(lemma))

    def lemmas(self, synset: Synset) -> tuple[str, ...]:
        return self._get("lemmas", synset)


@once
def load_japanese_wordnet() -> JapaneseWordNet:
    return JapaneseWordNet(Table("japanese-wordnet-omw-1.4-v1", _read_entries))


def _read_entries() -> Iterator[Entry]:
    with (corpus_folder("omw-1.4/jpn") / "wn-data-jpn.tab").open(encoding="utf-8") as lines:
        records = (line.rstrip().split("\t") for line in lines if "\tjpn:lemma\t" in line)
        # A plus marks where an ending joins its stem, as in 勉強+する.
        senses = dict.fromkeys(
            (synset, _normalise(lemma.replace("+", ""))) for synset, _, lemma in records
        )
    for synset, lemma in senses:
        yield "synsets", lemma, synset
        yield "lemmas", synset, lemma


def _normalise(lemma: str) -> str:
    return unicodedata.normalize("NFKC", lemma).lower()
