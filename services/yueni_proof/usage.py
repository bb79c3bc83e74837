"""What an alignment makes of each word of the premise."""

from yueni_proof.graph import IS, MODIFIER, OBJECT, SUBJECT, Edge
from yueni_proof.search import Alignment, word_kind
from yueni_proof.tree import Word


class Usage:
    def __init__(self, alignment: Alignment) -> None:
        self.alignment = alignment
        # The hypothesis words that each premise word becomes.
        self.targets: dict[Word, list[Word]] = {}
        for target, source in alignment.sources.items():
            self.targets.setdefault(source, []).append(target)
        # Inserted words that take the very place of an unused word, and that word.
        self.replaced: dict[Word, Word] = {}
        for word, step in alignment.insertions.items():
            if step.rule == "insert" and (old := self._displaced_by(word)):
                self.replaced[word] = old
                self.targets[old] = [word]
        self.sources = alignment.sources | self.replaced
        # The heads of phrases that hold a word which reaches the hypothesis.
        self.used = set(self.targets)
        for word in self.targets:
            self.used.update(word.ancestors())

    def yield_of(self, words: list[Word]) -> list[Word]:
        return [target for word in words for target in self.targets.get(word, ())]

    def _displaced_by(self, new: Word) -> Word | None:
        alignment = self.alignment
        for wanted in alignment.hypothesis.edges_at[new]:
            is_governor = wanted.governor is new
            anchor = alignment.sources.get(wanted.dependent if is_governor else wanted.governor)
            for stand_in in alignment.reach.stand_ins(anchor) if anchor else ():
                for edge in alignment.premise.edges_at[stand_in]:
                    old = edge.governor if is_governor else edge.dependent
                    if (
                        old is not stand_in
                        and old not in self.targets
                        and _fits(old, edge, new, wanted)
                    ):
                        return old
        return None


def _fits(old: Word, edge: Edge, new: Word, wanted: Edge) -> bool:
    if edge.role != wanted.role or old.is_verb != new.is_verb:
        return False
    is_slot = wanted.role in (SUBJECT, OBJECT) or wanted.governor is new
    if wanted.role in (MODIFIER, IS) or not is_slot:
        return word_kind(old) == word_kind(new)
    return True
