"""Corrects the parser's habitual slips, and gives titles a relation of their own."""

from yueni_proof.parses import ParsedSentence
from yueni_proof.tree import PREMODIFIERS, SUBJECTS, Word, is_set_off, link_words, vocabulary

# Capitalised titles look like parts of the name, and the entity recogniser often takes them in.
_OFFICES = vocabulary(
    "president minister secretary chairman chairwoman chancellor premier governor gov. mayor "
    "senator sen. rep. representative general gen. king queen prince princess pope judge justice "
    "councilman director chief ambassador commissioner professor prof. bishop archbishop captain "
    "col. ceo"
)
_HONORIFICS = vocabulary("mr mr. mrs mrs. ms ms. miss dr dr. sir")
_PLACES = vocabulary("GPE LOC FAC")


def read_tree(sentences: list[ParsedSentence]) -> list[Word]:
    words = link_words(sentences)
    repairs = (_join_hyphenated, _join_subjects, _join_passive, _mark_title, _reattach_apposition)
    for repair in (*repairs, _reattach_conjunct, _relabel):
        for word in words:
            repair(word)
    return words


def _join_hyphenated(hyphen: Word) -> None:
    """The parser may give each piece of a hyphenated word the role of the whole."""
    left, right = hyphen.previous, hyphen.next
    if hyphen.text != "-" or not left or not right or left.end + 1 != right.start:
        return
    if left.head and left.head is right.head and left.relation == right.relation:
        left.attach(right, "compound")
    if not hyphen.children and hyphen.head:
        hyphen.relation = "punct"


def _join_subjects(verb: Word) -> None:
    """A description and a name, side by side, may be parsed as two subjects."""
    subjects = verb.dependents("nsubj", "nsubjpass")
    if len(subjects) == 2 and subjects[0].is_noun and subjects[1].is_name:
        subjects[1].attach(subjects[0], "appos")


def _join_passive(be: Word) -> None:
    """In "the shop was closed", either verb may be given the subject."""
    if be.lemma != "be":
        return
    participle = be.dependent("acomp")
    if participle and participle.tag == "VBN":
        participle.attach(be.head, be.relation)
        be.attach(participle, "auxpass")
    if be.relation == "auxpass":
        for child in list(be.children):
            child.attach(be.head, "nsubjpass" if child.relation == "nsubj" else child.relation)


def _mark_title(name: Word) -> None:
    """Make a description that stands before a name one phrase, the name's `title`."""
    if not name.is_name or name.relation in ("compound", "nmod") or name.lemma in _OFFICES:
        return
    first = name
    while first.previous and _continues_name(first.previous, name):
        first = first.previous
    title = first.previous
    if not title or not title.is_noun or title.lemma in _HONORIFICS:
        return
    if title.tag.startswith("NNP") and name.entity != "PERSON" and title.lemma not in _OFFICES:
        return
    if title.relation not in PREMODIFIERS or name not in title.ancestors():
        return
    if title.entity in _PLACES:
        return
    title.attach(name, "title")
    for part in name.subtree():
        if part.head and part.index < title.index <= part.head.index and part.head is not title:
            part.attach(title, part.relation)


def _continues_name(word: Word, name: Word) -> bool:
    if word.lemma in _OFFICES or word.entity != name.entity:
        return False
    return word.tag.startswith("NNP") or (
        bool(name.entity) and not word.is_noun and word.tag != "DT"
    )


def _reattach_conjunct(verb: Word) -> None:
    """In "it is false that she ran and hid", the last verb cannot share the empty "it"."""
    head = verb.head
    if verb.relation != "conj" or not verb.is_verb or not head or verb.dependent(*SUBJECTS):
        return
    clause, subject = head.dependent("ccomp"), head.dependent("nsubj")
    if clause and subject and (subject.lemma, head.lemma) == ("it", "be"):
        verb.attach(clause, "conj")


def _relabel(word: Word) -> None:
    if word.relation == "relcl" and any(mark.lemma == "that" for mark in word.dependents("mark")):
        # "The case that she left" has a complement, not a relative clause.
        word.relation = "acl"
    if word.relation == "appos" and word.previous and word.previous.tag == "WDT":
        word.relation = "relcl"
    head = word.head
    if word.relation == "conj" and head and head.is_name and word.is_name and word.text.isupper():
        # "The World Bank, or WB" names one thing twice.
        marks = [cc for cc in head.dependents("cc") if cc.lemma == "or" and is_set_off(cc)]
        if marks and head.relation != "conj" and not head.text.isupper():
            word.relation, marks[0].relation = "appos", "preconj"


def _reattach_apposition(word: Word) -> None:
    head = word.head
    if word.relation != "appos" or not head:
        return
    if head.entity in _PLACES and word.entity in _PLACES and not word.text.isupper():
        # "Lyon, France" locates a place; it does not name it twice.
        word.relation = "region"
    elif head.entity == word.entity == "DATE":
        word.relation = "nummod"
    elif word.entity == "PERSON" and head.is_name and is_set_off(word):
        # In "the aunt of Ann Lee, Bo Park" the second name belongs to the description.
        owner = head.head.head if head.relation == "pobj" and head.head else None
        if owner and owner.is_noun and not owner.is_name:
            word.attach(owner, "appos")
