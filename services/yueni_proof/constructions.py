"""The restrictive, appositive and conjunctive constructions that take part in an inference."""

from collections.abc import Iterator
from typing import NamedTuple

from yueni.contracts.annotations import ConstructionType, Phenomenon
from yueni_proof.lexical import SAME
from yueni_proof.polarity import is_aside, is_complement
from yueni_proof.reach import is_name_part
from yueni_proof.search import word_kind
from yueni_proof.tree import SUBJECTS, Word, conjuncts, is_disjunction, is_set_off, vocabulary
from yueni_proof.usage import Usage


class Construction(NamedTuple):
    phenomenon: Phenomenon
    type: ConstructionType
    parts: dict[str, list[Word]]
    # The words of the hypothesis that it yields.
    result: list[Word]

    @property
    def words(self) -> list[Word]:
        return [word for part in self.parts.values() for word in part]


_MODIFIERS = vocabulary("amod compound nmod nummod advmod npadvmod prep advcl")
_BESIDE_THE_PHRASE = ("appos", "relcl", "acl", "conj", "cc", "punct", "case", "preconj")
_BESIDE_THE_VERB = (*SUBJECTS, "aux", "auxpass", "mark", "ccomp", "parataxis", "neg")
_NOT_RESTRICTIVE = vocabulary(
    "also however mr. mr mrs. ms. dr. so then when where how even just other most"
)


def find_constructions(usage: Usage) -> list[Construction]:
    finders = (_apposition, _relative_clause, _conjunction, _modification)
    words = usage.alignment.premise.words
    return [found for word in words for find in finders for found in find(usage, word)]


def _apposition(usage: Usage, word: Word) -> Iterator[Construction]:
    head = word.head
    if word.relation not in ("appos", "title") or not head:
        return
    own = word.subtree(without=("appos", "conj", "cc") if word.relation == "appos" else ())
    other = _before(head.subtree(without=_BESIDE_THE_PHRASE), word)
    own_yield, other_yield = _referring(usage, word), _referring(usage, head)
    if not own_yield and not other_yield:
        return
    if any(_is_apposed(a, b) or _is_apposed(b, a) for a in own_yield for b in other_yield):
        return
    result = _phrases(own_yield + other_yield) + usage.yield_of(own)
    if word.relation == "title":
        yield Construction("APP", "title", {"title": own, "name": other}, result)
    elif word.is_name and not head.is_name and not is_set_off(word):
        yield Construction("APP", "title", {"title": other, "name": own}, result)
    else:
        yield Construction("APP", "apposition", {"E1": other, "E2": own}, result)


def _is_apposed(one: Word, other: Word) -> bool:
    """Whether the hypothesis merely copies the construction."""
    return one.head is other and one.relation in ("appos", "title", "compound", "conj")


def _relative_clause(usage: Usage, clause: Word) -> Iterator[Construction]:
    head = clause.head
    if clause.relation not in ("relcl", "acl") or not head or is_complement(clause):
        return
    members = conjuncts(head)
    # A clause after a comma speaks of the whole coordination before it.
    heads = members if head is members[-1] and is_aside(clause) else [head]
    stand_ins = [word for each in heads for word in usage.alignment.reach.stand_ins(each)]
    nouns, said = usage.yield_of(stand_ins), usage.yield_of(clause.subtree())
    verbs = [verb for verb in usage.targets.get(clause, []) if _is_counterpart(usage, verb)]
    if any(verb.relation in ("relcl", "acl") and verb.head and verb.head.head for verb in verbs):
        return
    is_dropped = _referring(usage, head) and not any(w.tag == "WRB" for w in clause.children)
    speaks_of_noun = nouns and any(_is_counterpart(usage, word) for word in said)
    if not (is_dropped or speaks_of_noun or len(said) > (1 if verbs else 3)):
        return
    noun_phrase = heads[0].subtree(without=_BESIDE_THE_PHRASE if len(heads) == 1 else ())
    parts = {"head": _before(noun_phrase, clause), "clause": clause.subtree()}
    phenomenon: Phenomenon = "APP" if is_aside(clause) else "CONJ"
    yield Construction(phenomenon, "rel_clause", parts, _phrases(nouns) + said)


def _conjunction(usage: Usage, first: Word) -> Iterator[Construction]:
    if first.relation == "conj" or not first.dependent("conj"):
        return
    members = conjuncts(first)
    if is_disjunction(members):
        return
    phrases = [_conjunct(member, members) for member in members]
    kept = [
        result
        for member, phrase in zip(members, phrases, strict=True)
        if (result := usage.yield_of(phrase)) and _is_drawn_on(usage, member, result)
    ]
    if 0 < len(kept) < len(members):
        parts = {f"E{number}": phrase for number, phrase in enumerate(phrases, 1)}
        result = [word for each in kept for word in each]
        result += [det for word in result for det in word.dependents("det")]
        if first.is_verb:
            result += [word.head for word in result if word.head and word.head.lemma == "be"]
        yield Construction("CONJ", "conjunction", parts, result)


def _is_drawn_on(usage: Usage, conjunct: Word, result: list[Word]) -> bool:
    """What lies wholly inside a noun phrase owes nothing to the coordination around it."""
    if not conjunct.is_verb and 2 < len(result) == len(usage.sources):
        return False
    return conjunct in usage.targets or sum(_is_counterpart(usage, word) for word in result) >= 2


def _conjunct(member: Word, members: list[Word]) -> list[Word]:
    """A conjunct's own words, without those that the whole coordination shares."""
    left_out = ["conj", "cc", "preconj", "punct"]
    if member is members[-1] and not member.is_verb:
        left_out += ["relcl"] * any(map(is_aside, member.dependents("relcl")))
    words = member.subtree(without=left_out)
    if member is members[0] and member.is_verb and not members[1].dependent(*SUBJECTS):
        start = min(word.index for word in (member, *member.dependents("aux", "auxpass")))
        words = [word for word in words if word.index >= start]
    return words


def _modification(usage: Usage, word: Word) -> Iterator[Construction]:
    if word.entity == "DATE":
        yield from _narrower_date(usage, word)
        return
    targets = usage.targets.get(word)
    if (
        not targets
        or word.tag == "CD"
        or is_name_part(word)
        or not _is_counterpart(usage, targets[0])
    ):
        return
    dropped = [
        child
        for child in word.children
        if _is_dropped_modifier(usage, child) and not _is_reworded(usage, child, targets[0])
    ]
    if not dropped:
        return
    kept = word.subtree(without=(*_BESIDE_THE_PHRASE, *_BESIDE_THE_VERB, "det", "title"))
    parts = {}
    for number, modifier in enumerate(dropped, 1):
        parts["modifier" if number == 1 else f"modifier{number}"] = modifier.subtree()
    # The modifiee is the unbroken stretch around its head.
    before = max((each.index for each in dropped if each.index < word.index), default=-1)
    after = min((each.index for each in dropped if each.index > word.index), default=1e9)
    gone = {each for part in parts.values() for each in part}
    parts["modifiee"] = [each for each in kept if before < each.index < after and each not in gone]
    target = targets[0]
    if word.is_verb and target.relation == "dobj" and target.head:
        target = target.head
    result = target.subtree(without=(*_BESIDE_THE_PHRASE, *_BESIDE_THE_VERB, "det"))
    yield Construction("RMOD", "r_modification", parts, result)


def _is_counterpart(usage: Usage, target: Word) -> bool:
    """Whether a word stands for its source in the inference, and does not merely resemble it."""
    alignment = usage.alignment
    edges = alignment.hypothesis.edges_at[target]
    rule = alignment.rules.get(target)
    if rule == SAME and target.is_noun:
        return True
    if rule and rule not in ("frame", "holonym"):
        return alignment.ties[target] >= min(1, len(edges))
    found = sum(all(end is target or end in alignment.sources for end in e[:2]) for e in edges)
    return alignment.ties[target] == len(edges) and found >= 2 and word_kind(target) != "light"


def _is_reworded(usage: Usage, modifier: Word, target: Word) -> bool:
    """Whether the hypothesis has new words in the place of this modifier."""
    is_before = modifier.head is not None and modifier.index < modifier.head.index
    return any(
        (other.index < target.index) == is_before and not usage.sources.keys() & other.subtree()
        for other in target.dependents(*_MODIFIERS)
    )


def _is_dropped_modifier(usage: Usage, word: Word) -> bool:
    if word.relation not in _MODIFIERS or word in usage.used or is_name_part(word):
        return False
    if word.text.lower() in _NOT_RESTRICTIVE or word.lemma == "accord" or word.is_punctuation:
        return False
    if word.relation == "prep" and word.head and word.head.is_name:
        # A name needs no restricting, so the phrase is part of it or belongs to the verb.
        return False
    is_hyphenated = word.next and word.next.text == "-" and word.next.next is word.head
    if is_hyphenated or not any(each in usage.alignment.premise.content for each in word.subtree()):
        return False
    return not (word.relation == "advcl" and is_set_off(word))


def _narrower_date(usage: Usage, head: Word) -> Iterator[Construction]:
    """In "August 1991" the month restricts the year, whichever the parser takes for the head."""
    if head.head and head.head.entity == "DATE":
        return
    date = [
        word for word in head.subtree() if word.entity == "DATE" and word.tag in ("CD", "NNP", "NN")
    ]
    kept = [word for word in date if word in usage.alignment.sources.values()]
    dropped = [word for word in date if word not in usage.targets]
    if kept and dropped:
        parts = {"modifier": dropped, "modifiee": kept}
        yield Construction("RMOD", "r_modification", parts, usage.yield_of(kept))


def _referring(usage: Usage, noun: Word) -> list[Word]:
    """What a noun, or any part of its name, becomes."""
    targets = usage.yield_of([noun, *(child for child in noun.children if is_name_part(child))])
    return [target for target in targets if _is_counterpart(usage, target)]


def _phrases(heads: list[Word]) -> list[Word]:
    return [
        word
        for head in heads
        for word in head.subtree(without=(*_BESIDE_THE_PHRASE, *_BESIDE_THE_VERB))
    ]


def _before(words: list[Word], part: Word) -> list[Word]:
    """Those of `words` on their head's side of `part`."""
    side = words[0].index < part.index
    inside = set(part.subtree())
    return [word for word in words if (word.index < part.index) == side and word not in inside]
