"""WordNet 3.0.

A synset is its offset and part of speech, as in "08929922-n". Lemmas are lower case, with spaces
between their words. A `word` may be inflected or capitalised; a `lemma` is looked up as it is.
"""

from collections.abc import Iterable
from typing import Literal, get_args

from yueni.resources import once
from yueni.resources.lexicons.table import Entry, Table

Synset = str
# Noun, verb, adjective (satellites too) and adverb.
PartOfSpeech = Literal["n", "v", "a", "r"]
# Between synsets. Hypernyms and hyponyms include those of instances, such as France.
Relation = Literal[
    "hypernym",
    "hyponym",
    "entailment",
    "cause",
    "similar",
    "part_holonym",
    "member_holonym",
    "substance_holonym",
]
# Between one lemma of a synset and one lemma of another.
Link = Literal["antonym", "derivation", "pertainym"]

PARTS_OF_SPEECH: tuple[PartOfSpeech, ...] = get_args(PartOfSpeech)


class WordNet:
    def __init__(self, table: Table) -> None:
        self._get = table.get
        # Morphy's rules: an inflected ending, and what the base form has in its place.
        self._endings = {
            pos: [rule.split(" ") for rule in table.get("endings", pos)] for pos in PARTS_OF_SPEECH
        }

    def base_forms(self, word: str, pos: PartOfSpeech) -> list[str]:
        """The lemmas that `word` can be a form of; itself first, if it is one."""
        word = word.lower()
        forms = self._get(f"exception {pos}", word) or [
            word.removesuffix(ending) + replacement
            for ending, replacement in self._endings[pos]
            if word.endswith(ending)
        ]
        return [form for form in dict.fromkeys([word, *forms]) if self.senses(form, pos)]

    def senses(self, lemma: str, pos: PartOfSpeech) -> tuple[Synset, ...]:
        """The synsets of exactly this lemma, commonest first."""
        return self._get(f"senses {pos}", lemma)

    def sense_count(self, lemma: str, synset: Synset) -> int:
        """How often this sense was tagged in WordNet's concordance texts."""
        return sum(map(int, self._get("count", f"{synset} {lemma}")))

    def synsets(self, word: str, pos: PartOfSpeech | None = None) -> list[Synset]:
        """The senses of each base form of `word`, in one part of speech or in all."""
        return list(dict.fromkeys(synset for _, synset in self._readings(word, pos)))

    def lemmas(self, synset: Synset) -> tuple[str, ...]:
        return self._get("lemmas", synset)

    def related(self, synset: Synset, relation: Relation) -> tuple[Synset, ...]:
        return self._get(relation, synset)

    def reachable(
        self, synsets: Iterable[Synset], relation: Relation, links: int | None = None
    ) -> dict[Synset, int]:
        """What lies one or more links from any of `synsets`, with the fewest links to it."""
        found: dict[Synset, int] = {}
        frontier = list(synsets)
        distance = 0
        while frontier and distance != links:
            distance += 1
            ahead = (each for synset in frontier for each in self.related(synset, relation))
            frontier = [synset for synset in dict.fromkeys(ahead) if synset not in found]
            found.update(dict.fromkeys(frontier, distance))
        return found

    def linked(self, lemma: str, synset: Synset, link: Link) -> list[tuple[str, Synset]]:
        """The lemmas, each with its synset, that one sense of `lemma` is linked to."""
        targets = (target.partition(" ") for target in self._get(link, f"{synset} {lemma}"))
        return [(target_lemma, target_synset) for target_synset, _, target_lemma in targets]

    def linked_lemmas(self, word: str, link: Link, pos: PartOfSpeech | None = None) -> set[str]:
        """The antonyms, derivations or pertainyms of `word`, in any of its senses."""
        readings = self._readings(word, pos)
        return {lemma for reading in readings for lemma, _ in self.linked(*reading, link)}

    def synonyms(self, word: str, pos: PartOfSpeech | None = None) -> set[str]:
        """Every lemma that shares a synset with `word`, its own base forms included."""
        return {lemma for synset in self.synsets(word, pos) for lemma in self.lemmas(synset)}

    def _readings(self, word: str, pos: PartOfSpeech | None) -> list[tuple[str, Synset]]:
        return [
            (lemma, synset)
            for part in ((pos,) if pos else PARTS_OF_SPEECH)
            for lemma in self.base_forms(word, part)
            for synset in self.senses(lemma, part)
        ]


@once
def load_wordnet() -> WordNet:
    return WordNet(Table("wordnet-3.0-v2", _read_entries))


def _read_entries() -> Iterable[Entry]:
    from yueni.resources.lexicons.wordnet_entries import read_entries

    return read_entries()
