"""How the words of a premise reach each other: by rules where possible, else by distance."""

from collections import defaultdict
from collections.abc import Iterator

from yueni_proof.graph import IS, OF, DependencyGraph, Edge, Use, Uses
from yueni_proof.operators import REPORT
from yueni_proof.tree import SUBJECTS, Word, vocabulary

# Words further apart than this count as unrelated.
FAR = 6
_MOST_STAND_INS = 12

_PARTITIVES = vocabulary(
    "one some many most all each several number group series pair couple lot member kind type "
    "dozen hundred thousand million city town state province island republic"
)
_BECOMING = vocabulary("become remain name call elect appoint")
_PERSONAL = vocabulary("he him his she her")
_IMPERSONAL = vocabulary("it its they them their")


class Reach:
    def __init__(self, graph: DependencyGraph) -> None:
        self._graph = graph
        self._same: dict[Word, list[tuple[Word, Uses]]] = defaultdict(list)
        for one, other, uses in _identities(graph):
            self._same[one].append((other, uses))
            self._same[other].append((one, uses))
        self._stand_ins: dict[Word, dict[Word, Uses]] = {}
        self._edges: dict[Word, dict[Word, list[Edge]]] = {}
        self._distances: dict[Word, dict[Word, int]] = {}

    def stand_ins(self, word: Word) -> dict[Word, Uses]:
        """The words that refer to what `word` does, each with the rules that say so."""
        if word not in self._stand_ins:
            found: dict[Word, Uses] = {word: ()}
            queue = [word]
            for current in queue:
                for other, uses in self._same.get(current, ()):
                    if other not in found and len(found) < _MOST_STAND_INS:
                        found[other] = found[current] + uses
                        queue.append(other)
            self._stand_ins[word] = found
        return self._stand_ins[word]

    def edges_from(self, governor: Word) -> dict[Word, list[Edge]]:
        """Every edge that the rules can derive from `governor`, by dependent."""
        if governor not in self._edges:
            found: dict[Word, list[Edge]] = defaultdict(list)
            for stand_in, first in self.stand_ins(governor).items():
                if stand_in is not governor:
                    found[stand_in].append(Edge(governor, stand_in, IS, first))
                for edge in self._graph.edges_at[stand_in]:
                    if edge.governor is stand_in:
                        for other, last in self.stand_ins(edge.dependent).items():
                            uses = first + edge.uses + last
                            found[other].append(Edge(governor, other, edge.role, uses))
            self._edges[governor] = dict(found)
        return self._edges[governor]

    def distance(self, start: Word, end: Word) -> int:
        """In edges, up to `FAR`."""
        if start not in self._distances:
            found: dict[Word, int] = {}
            frontier = [start]
            for distance in range(FAR):
                reached = [each for word in frontier for each in self.stand_ins(word)]
                reached = [word for word in dict.fromkeys(reached) if word not in found]
                found.update(dict.fromkeys(reached, distance))
                edges = (edge for word in reached for edge in self._graph.edges_at[word])
                frontier = [word for edge in edges for word in edge[:2] if word not in found]
            self._distances[start] = found
        return self._distances[start].get(end, FAR)


def is_name_part(word: Word) -> bool:
    head = word.head
    if head is None or word.relation not in ("compound", "nmod", "amod"):
        return False
    return word.is_name and head.is_name and (word.entity == head.entity or not word.entity)


def _identities(graph: DependencyGraph) -> Iterator[tuple[Word, Word, Uses]]:
    for edge in graph.edges:
        governor, dependent = edge.governor, edge.dependent
        if edge.role == IS and governor.is_noun and _is_asserted(graph, edge):
            yield governor, dependent, edge.uses or (Use("copula", governor),)
        elif edge.role == OF and (governor.lemma in _PARTITIVES or governor.tag == "CD"):
            yield governor, dependent, (Use("partitive", governor),)
        elif is_name_part(dependent) and dependent.head is governor:
            yield governor, dependent, (Use("name", governor),)
        elif dependent.relation in ("attr", "oprd") and governor.lemma in _BECOMING:
            for subject in governor.dependents("dobj") or governor.dependents(*SUBJECTS):
                if _is_asserted(graph, edge) and subject in graph.content:
                    yield subject, dependent, (Use("copula", dependent),)
    yield from _coreferences(graph)


def _is_asserted(graph: DependencyGraph, edge: Edge) -> bool:
    scope = graph.scopes[edge.governor]
    is_aside = any(use.rule in ("apposition", "title") for use in edge.uses)
    return is_aside or not (scope.negated or scope.hedges.keys() - {REPORT})


def _coreferences(graph: DependencyGraph) -> Iterator[tuple[Word, Word, Uses]]:
    """A name goes back to its last mention, and a pronoun to the last fitting subject."""
    mentions: dict[str, Word] = {}
    person = thing = None
    for word in graph.content:
        earlier = None
        if word.text.lower() in _PERSONAL:
            earlier = person
        elif word.text.lower() in _IMPERSONAL:
            earlier = thing
        elif word.is_noun and not is_name_part(word):
            is_definite = any(det.lemma in ("the", "this") for det in word.dependents("det"))
            earlier = mentions.get(word.lemma) if word.is_name or is_definite else None
            mentions[word.lemma] = word
            is_subject = word.relation in SUBJECTS
            if word.entity == "PERSON":
                person = word if is_subject or not person else person
            elif is_subject:
                thing = word
        if earlier:
            yield earlier, word, (Use("coreference", word),)
