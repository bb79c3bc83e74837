"""Dependency trees as linked words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from yueni.verdicts import Span
from yueni_proof.parses import ParsedSentence


def vocabulary(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


SUBJECTS = vocabulary("nsubj nsubjpass csubj csubjpass")
PREMODIFIERS = vocabulary("amod compound nmod nummod")
_RELATIVE_PRONOUNS = vocabulary("WDT WP WP$ WRB")


@dataclass(eq=False, slots=True, repr=False)
class Word:
    sentence: ParsedSentence
    # Its place among all the words of the text, and its offsets within the sentence.
    index: int
    start: int
    end: int
    text: str
    lemma: str
    tag: str
    relation: str
    entity: str
    head: "Word | None" = None
    children: "list[Word]" = field(default_factory=list)
    previous: "Word | None" = None
    next: "Word | None" = None

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_name(self) -> bool:
        return self.tag.startswith("NNP") and self.entity not in ("DATE", "TIME")

    @property
    def is_preposition(self) -> bool:
        return self.tag in ("IN", "TO") or self.relation in ("prep", "agent")

    @property
    def is_punctuation(self) -> bool:
        return self.tag != "$" and not any(map(str.isalnum, self.text)) and self.text != "%"

    @property
    def is_relative_pronoun(self) -> bool:
        return self.tag in _RELATIVE_PRONOUNS

    def dependents(self, *relations: str) -> "list[Word]":
        return [child for child in self.children if child.relation in relations]

    def dependent(self, *relations: str) -> "Word | None":
        return next((child for child in self.children if child.relation in relations), None)

    def ancestors(self) -> "Iterator[Word]":
        word = self.head
        while word:
            yield word
            word = word.head

    def subtree(self, without: Iterable[str] = ()) -> "list[Word]":
        """This word and all below it, heads first, but for its own dependents in `without`."""
        words = [self, *(child for child in self.children if child.relation not in without)]
        for position, word in enumerate(words):
            if position:
                words.extend(word.children)
        return words

    def attach(self, head: "Word | None", relation: str) -> None:
        if self.head:
            self.head.children.remove(self)
        self.head, self.relation = head, relation
        if head:
            head.children.append(self)
            head.children.sort(key=lambda child: child.index)


def link_words(sentences: list[ParsedSentence]) -> list[Word]:
    words: list[Word] = []
    for sentence in sentences:
        columns = zip(
            sentence.starts,
            sentence.ends,
            sentence.lemmas,
            sentence.tags,
            sentence.relations,
            sentence.entities,
            strict=True,
        )
        own = [
            Word(sentence, index, start, end, sentence.text[start:end], *analysis)
            for index, (start, end, *analysis) in enumerate(columns, len(words))
        ]
        for word, head in zip(own, sentence.heads, strict=True):
            if own[head] is not word:
                word.head = own[head]
                own[head].children.append(word)
        for word, following in pairwise(own):
            word.next, following.previous = following, word
        words += own
    return words


def conjuncts(word: Word) -> list[Word]:
    """All the members of the coordination that `word` is in; itself alone if there is none."""
    while word.relation == "conj" and word.head:
        word = word.head
    members = [word]
    for member in members:
        members.extend(member.dependents("conj"))
    return sorted(members, key=lambda member: member.index)


def is_disjunction(members: list[Word]) -> bool:
    return any(cc.lemma in ("or", "nor") for each in members for cc in each.dependents("cc"))


def is_set_off(word: Word) -> bool:
    """Whether a comma, dash or bracket comes before the phrase that `word` heads."""
    before = min(
        (each for each in word.subtree() if not each.is_punctuation), key=_place, default=word
    )
    mark = before.previous
    while mark and mark.text in "\"“”'‘’":
        mark = mark.previous
    return mark is not None and mark.is_punctuation


def span_of(words: Iterable[Word]) -> Span:
    """From the first to the last of these words, within the sentence of the first one given."""
    listed = list(words)
    sentence = listed[0].sentence
    listed = [word for word in listed if word.sentence is sentence]
    inner = [word for word in listed if not word.is_punctuation] or listed
    first, last = min(inner, key=_place), max(inner, key=_place)
    start, end = first.start, last.end
    if sentence.text.count("(", start, end) > sentence.text.count(")", start, end):
        end = last.next.end if last.next and last.next.text == ")" else end
    offset = sentence.offset
    return Span(start=offset + start, end=offset + end, text=sentence.text[start:end])


def _place(word: Word) -> int:
    return word.index
