"""Guesses that the premise itself speaks against."""

from collections.abc import Iterator

from rapidfuzz.distance import Indel

from yueni_proof.graph import OBJECT, SUBJECT, DependencyGraph
from yueni_proof.lexical import SAME, are_opposed, are_siblings
from yueni_proof.rules import Obstacle, ProofStep
from yueni_proof.search import word_kind
from yueni_proof.tree import Word, vocabulary
from yueni_proof.usage import Usage

_SYMMETRIC = vocabulary("meet marry resemble border equal match fight date join play face")
_OPPOSED_PREPOSITIONS = [
    set(pair.split("/"))
    for pair in vocabulary("before/after with/without from/to for/against above/below over/under")
]
# Names that share more of their letters than this may be two spellings of one.
_UNLIKE = 0.55


def clashes(usage: Usage, steps: list[ProofStep], *, knowledge: bool) -> Iterator[Obstacle]:
    if not usage.alignment.sources:
        yield Obstacle(ProofStep("clash"), "No word of the hypothesis comes from the premise.")
    yield from _swapped_roles(usage)
    yield from _opposed_prepositions(usage)
    guesses = [step for step in steps if _changes_content(step)]
    for step in guesses:
        if text := _why_not(usage, step, knowledge, is_only_guess=len(guesses) == 1):
            yield Obstacle(ProofStep("clash", step.premise, step.hypothesis), text)


def _changes_content(step: ProofStep) -> bool:
    if step.rule == "replace" and step.premise[0].tag == step.hypothesis[0].tag == "PRP":
        return step.premise[0].lemma != step.hypothesis[0].lemma
    if step.rule in ("insert", "replace"):
        return step.kind != "light"
    return step.rule in ("move", "relabel") and step.kind.startswith(("argument", "identity"))


def _why_not(usage: Usage, step: ProofStep, knowledge: bool, *, is_only_guess: bool) -> str | None:
    # A guess may stand for words that the premise has to spare, but not for nothing.
    is_copy = all(word in usage.targets for word in usage.alignment.premise.content)
    if step.rule == "insert":
        return "Nothing in the premise gives {h}." if is_copy else None
    if step.rule != "replace":
        is_baseless = is_copy or (is_only_guess and _displaces(usage, step))
        return "Nothing in the premise puts {p} in {h}." if is_baseless else None
    [old], [new] = step.premise, step.hypothesis
    if knowledge and are_opposed(old, new):
        return "{p} is the opposite of {h} (WordNet)."
    if is_only_guess and knowledge and are_siblings(old, new):
        return "{p} and {h} are different kinds of one thing (WordNet)."
    is_decisive = is_only_guess and (is_copy or _is_object_of_same_verb(usage, new))
    if is_decisive or _are_different_values(old, new):
        return "The premise has {p} where the hypothesis has {h}."
    return None


def _is_object_of_same_verb(usage: Usage, word: Word) -> bool:
    return word.relation == "dobj" and usage.alignment.rules.get(word.head or word) == SAME


def _displaces(usage: Usage, move: ProofStep) -> bool:
    """Whether a name is moved in as a subject, where the premise names someone else."""
    alignment = usage.alignment
    predicate, moved = move.hypothesis
    if move.feature == "relabel:identity":
        return move.premise[0].relation == "poss"
    if alignment.rules[predicate] != SAME or moved.relation != "nsubj":
        return False
    subjects = _filling(alignment.premise, alignment.sources[predicate], SUBJECT)
    return bool(subjects) and all(_are_different_values(each, moved) for each in subjects)


def _are_different_values(old: Word, new: Word) -> bool:
    kinds = word_kind(old), word_kind(new)
    if kinds == ("name", "name"):
        is_same_sort = old.entity == new.entity or not (old.entity and new.entity)
        return is_same_sort and Indel.normalized_similarity(old.lemma, new.lemma) < _UNLIKE
    return kinds == ("number", "number")


def _opposed_prepositions(usage: Usage) -> Iterator[Obstacle]:
    alignment = usage.alignment
    for wanted in alignment.hypothesis.edges:
        above, below = (alignment.sources.get(word) for word in wanted[:2])
        if above and below and alignment.rules[wanted.governor] == SAME:
            roles = {edge.role for edge in alignment.reach.edges_from(above).get(below, ())}
            is_opposed = "except" in roles or roles | {wanted.role} in _OPPOSED_PREPOSITIONS
            if is_opposed and wanted.role not in roles:
                step = ProofStep("clash", [above, below], wanted[:2])
                yield Obstacle(step, "The preposition in {p} rules out {h}.")


def _swapped_roles(usage: Usage) -> Iterator[Obstacle]:
    alignment = usage.alignment
    for claim, fact in alignment.sources.items():
        if alignment.rules[claim] not in (SAME, "synonym") or claim.lemma in _SYMMETRIC:
            continue
        doers, done = (
            {alignment.sources.get(word) for word in _filling(alignment.hypothesis, claim, role)}
            for role in (SUBJECT, OBJECT)
        )
        subjects, objects = (_filling(alignment.premise, fact, role) for role in (SUBJECT, OBJECT))
        if doers & objects and done & subjects and not doers & subjects:
            text = "The hypothesis swaps the subject and the object of {p}."
            yield Obstacle(ProofStep("clash", [fact], [claim]), text)


def _filling(graph: DependencyGraph, verb: Word, role: str) -> set[Word]:
    return {e.dependent for e in graph.edges_at[verb] if e.governor is verb and e.role == role}
