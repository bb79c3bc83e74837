"""Finds the cheapest way to build the hypothesis out of the premise's words.

Each word of the hypothesis comes from a word of the premise or is inserted beside one, and each
edge is derived by rules or guessed. The hypothesis is a tree, so dynamic programming finds the
exact minimum over these choices. Their number is capped, which bounds the work without a clock.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from yueni_proof.graph import CLAUSE, IS, MODIFIER, OBJECT, OF, SUBJECT, DependencyGraph, Edge, Use
from yueni_proof.lexical import SAME, Matcher
from yueni_proof.operators import DOWNWARD
from yueni_proof.parses import ParsedPair
from yueni_proof.polarity import is_aside
from yueni_proof.reach import FAR, Reach, is_name_part
from yueni_proof.rules import ProofStep
from yueni_proof.tree import SUBJECTS, Word, conjuncts, is_disjunction, vocabulary

# The most sources that a word is tried with, and the most places for its insertion.
CHOICES = 6
# Steers the search to a plainly asserted clause where a negated or hedged one has the same words.
_POLARITY_PENALTY = 1.0

_LIGHT = vocabulary(
    "be have do make take hold get give go come become use locate situate base place occur happen "
    "exist call name know people person someone somebody something thing also part member"
)


class Choice(NamedTuple):
    """The premise word that a hypothesis word comes from by `rule`, or else is inserted beside."""

    place: Word | None
    rule: str | None = None


@dataclass(frozen=True)
class Alignment:
    premise: DependencyGraph
    hypothesis: DependencyGraph
    reach: Reach
    # For each hypothesis word that was not inserted: where it comes from, and by which rule.
    sources: dict[Word, Word]
    rules: dict[Word, str]
    insertions: dict[Word, ProofStep]
    # The steps that join the words, and the syntactic rules applied to the premise among them.
    joins: list[ProofStep]
    uses: list[Use]
    # How many of its edges hold each hypothesis word to the others, by rule or at close range.
    ties: Counter[Word]


class _Join(NamedTuple):
    steps: list[ProofStep]
    uses: tuple[Use, ...] = ()
    is_tight: bool = True


def align(pair: ParsedPair, costs: Mapping[str, float], *, knowledge: bool) -> Alignment:
    return _Search(
        DependencyGraph(pair.premise), DependencyGraph(pair.hypothesis), costs, knowledge
    ).cheapest()


class _Search:
    def __init__(
        self,
        premise: DependencyGraph,
        hypothesis: DependencyGraph,
        costs: Mapping[str, float],
        knowledge: bool,
    ) -> None:
        self._premise, self._hypothesis, self._costs = premise, hypothesis, costs
        self._reach = Reach(premise)
        self._parents = _spanning_tree(hypothesis)
        self._sources = _best_sources(Matcher(premise, knowledge=knowledge), hypothesis)
        self._choices = self._list_choices()
        self._insertions = {word: self._insertion(word) for word in self._parents}

    def cheapest(self) -> Alignment:
        totals = {
            word: [self._word_cost(word, choice) for choice in choices]
            for word, choices in self._choices.items()
        }
        best_given_parent: dict[Word, list[int]] = {}
        for word, edge in reversed(self._parents.items()):
            if edge is None:
                continue
            parent = _other_end(edge, word)
            best_given_parent[word] = []
            for position, above in enumerate(self._choices[parent]):
                options = [
                    total + self._cost(self._join(edge, {word: choice, parent: above}))
                    for choice, total in zip(self._choices[word], totals[word], strict=True)
                ]
                best_given_parent[word].append(options.index(min(options)))
                totals[parent][position] += min(options)

        positions: dict[Word, int] = {}
        for word, edge in self._parents.items():
            if edge is None:
                positions[word] = totals[word].index(min(totals[word]))
            else:
                positions[word] = best_given_parent[word][positions[_other_end(edge, word)]]
        return self._align({word: self._choices[word][at] for word, at in positions.items()})

    def _align(self, chosen: dict[Word, Choice]) -> Alignment:
        edges = list(filter(None, self._parents.values()))
        joins = [self._join(edge, chosen) for edge in edges]
        tight = [edge for edge, join in zip(edges, joins, strict=True) if join.is_tight]
        return Alignment(
            self._premise,
            self._hypothesis,
            self._reach,
            sources={word: place for word, (place, rule) in chosen.items() if place and rule},
            rules={word: rule for word, (_, rule) in chosen.items() if rule},
            insertions={word: self._insertions[word] for word in chosen if not chosen[word].rule},
            joins=[step for join in joins for step in join.steps],
            uses=[use for join in joins for use in join.uses],
            ties=Counter(word for edge in tight for word in edge[:2]),
        )

    def _list_choices(self) -> dict[Word, list[Choice]]:
        """An inserted word may stand beside a source of the nearest words that have any."""
        places = {word: dict.fromkeys(sources) for word, sources in self._sources.items()}
        links = [(word, _other_end(edge, word)) for word, edge in self._parents.items() if edge]
        beside: dict[Word, dict[Word, None]] = {word: {} for word in places}
        for giver, taker in [*reversed(links), *((parent, word) for word, parent in links)]:
            if len(beside[taker]) < CHOICES:
                beside[taker] |= places[giver] or beside[giver]
        choices = {}
        for word, sources in self._sources.items():
            choices[word] = [Choice(place, rule) for place, rule in sources.items()]
            if SAME not in sources.values():
                choices[word] += list(map(Choice, beside[word]))[:CHOICES] or [Choice(None)]
        return choices

    def _word_cost(self, word: Word, choice: Choice) -> float:
        if choice.rule is None or choice.place is None:
            return self._costs[self._insertions[word].feature]
        known, claimed = self._premise.scopes[choice.place], self._hypothesis.scopes[word]
        clashes = known.negated != claimed.negated or known.hedges.keys() != claimed.hedges.keys()
        penalty = _POLARITY_PENALTY if clashes and choice.rule == SAME else 0
        return penalty + (0 if choice.rule == SAME else self._costs[choice.rule])

    def _cost(self, join: _Join) -> float:
        features = [step.feature for step in join.steps] + [use.rule for use in join.uses]
        return sum(self._costs[feature] for feature in features)

    def _insertion(self, word: Word) -> ProofStep:
        """Adding a word is a guess, unless the addition can only weaken the hypothesis."""
        for phrase in (word, *word.ancestors()):
            if self._sources.get(phrase) or is_aside(phrase):
                break
            members = conjuncts(phrase)
            if is_disjunction(members) and any(self._sources.get(each) for each in members):
                return ProofStep("disjunct", (), [word])
            head = phrase.head
            is_modifier = phrase.relation not in (*SUBJECTS, "dobj", "attr", "acomp", "pobj")
            if head and is_modifier and SAME in self._sources.get(head, {}).values():
                direction = self._hypothesis.scopes[phrase].outer
                if direction == DOWNWARD and not phrase.relation.endswith("comp"):
                    return ProofStep("restriction", (), [word])
        return ProofStep("insert", (), [word], word_kind(word))

    def _join(self, edge: Edge, chosen: Mapping[Word, Choice]) -> _Join:
        governor, dependent = chosen[edge.governor], chosen[edge.dependent]
        above, below = governor.place, dependent.place
        if above is None or below is None or above is below:
            return _Join([])
        is_inserted = not (governor.rule and dependent.rule)
        derived = [] if is_inserted else list(self._derivations(edge, above, below))
        if derived:
            return min(derived, key=self._cost)
        distance = self._reach.distance(above, below)
        if is_inserted and distance == 0:
            return _Join([], self._reach.stand_ins(above).get(below, ()))
        moved = _role_kind(edge)
        if is_inserted:
            moved = "name_by_insertion" if below.is_name else "word_by_insertion"
        how_far = "unrelated" if distance == FAR else "far" if distance > 2 else "near"
        kind = f"{moved}_{'adjacent' if distance <= 1 else how_far}"
        return _Join([ProofStep("move", [below], edge[:2], kind)], is_tight=distance <= 2)

    def _derivations(self, wanted: Edge, above: Word, below: Word) -> Iterator[_Join]:
        found = self._reach.edges_from(above).get(below, [])
        if wanted.role == IS:
            converses = self._reach.edges_from(below).get(above, [])
            found = [*found, *(edge for edge in converses if edge.role == IS)]
        for edge in found:
            # What both texts derive in the same way takes no step.
            shared = {use.rule for use in wanted.uses} & {use.rule for use in edge.uses}
            uses = tuple(use for use in edge.uses if use.rule not in shared)
            steps = [
                ProofStep(use.rule, (above,), (wanted.governor,))
                if use.rule == "passive"
                else ProofStep(use.rule, (above, below), wanted[:2])
                for use in wanted.uses
                if use.rule in ("passive", "genitive") and use.rule not in shared
            ]
            roles = {edge.role, wanted.role}
            if len(roles) == 1 or roles in ({MODIFIER, IS}, {CLAUSE, OBJECT}):
                yield _Join(steps, uses)
            elif above.is_verb != wanted.governor.is_verb and roles & {OF, MODIFIER, "by"}:
                yield _Join([ProofStep("nominalization", [below], wanted[:2])], uses)
            else:
                yield _Join([ProofStep("relabel", [below], wanted[:2], _role_kind(wanted))], uses)


def word_kind(word: Word) -> str:
    if word.lemma in _LIGHT or word.tag in ("PRP", "PRP$", "DT"):
        return "light"
    if word.tag == "CD" or (word.entity == "DATE" and word.tag == "NNP"):
        return "number"
    if word.is_name or word.entity == "NORP":
        return "name"
    return "noun" if word.is_noun else "verb" if word.is_verb else "modifier"


def _role_kind(edge: Edge) -> str:
    if edge.role == IS:
        return "identity"
    if is_name_part(edge.dependent):
        return "name"
    return "argument" if edge.role in (SUBJECT, OBJECT) else "modifier"


def _other_end(edge: Edge, word: Word) -> Word:
    return edge.dependent if edge.governor is word else edge.governor


def _spanning_tree(graph: DependencyGraph) -> dict[Word, Edge | None]:
    """Each content word, parents first, with the edge to its parent."""
    parents: dict[Word, Edge | None] = {}
    for root in sorted(graph.content, key=lambda word: word.head is not None):
        queue = [] if root in parents else [root]
        parents.setdefault(root, None)
        for word in queue:
            for edge in graph.edges_at[word]:
                if (other := _other_end(edge, word)) not in parents:
                    parents[other] = edge
                    queue.append(other)
    return parents


def _best_sources(matcher: Matcher, hypothesis: DependencyGraph) -> dict[Word, dict[Word, str]]:
    """Of many sources, keep those in the sentences that cover most of the hypothesis."""
    found = {word: matcher.sources(word) for word in hypothesis.content}
    cover = Counter(
        offset for sources in found.values() for offset in {w.sentence.offset for w in sources}
    )
    return {
        word: dict(
            sorted(sources.items(), key=lambda item: -cover[item[0].sentence.offset])[:CHOICES]
        )
        for word, sources in found.items()
    }
