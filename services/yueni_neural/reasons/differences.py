"""Lines up the words of a hypothesis with a premise's, and finds where the two differ."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from yueni_neural.reasons.words import Word

Words = Sequence[Word]

# An exact counterpart has at most this many more words than what it stands for.
_SLACK = 2


class Difference(NamedTuple):
    # The hypothesis's words, and those of the premise that they meet, if any.
    ours: Words
    theirs: Words
    # Whether both stand between the same words, so that the one surely replaces the other.
    is_exact: bool = False


class Comparison:
    def __init__(self, ours: Words, theirs: Words, *, head_last: bool) -> None:
        """With `head_last`, as in Japanese, a particle or a negation follows its word."""
        self._ours, self._theirs, self._head_last = ours, theirs, head_last
        # For each word of ours that they have too, its place among theirs.
        self._links: dict[int, int] = {}
        keys = [[word.key for word in words] for words in (ours, theirs)]
        for first, other, size in Levenshtein.editops(*keys).as_matching_blocks():
            block = ours[first : first + size]
            # Small words match by chance, unless they open both texts or stand with a full one.
            if block and (first == other == 0 or any(word.has_content for word in block)):
                self._links |= {first + step: other + step for step in range(size)}
        places = {word.key: place for place, word in enumerate(theirs) if word.has_content}
        # Word order counts only where nothing else differs, as when two roles are swapped.
        if any(word.has_content and word.key not in places for word in ours):
            for at, word in enumerate(ours):
                if at not in self._links and word.key in places:
                    self._link_moved(at, places[word.key])

    def changes(self) -> list[Difference]:
        """Each stretch of the hypothesis that the premise lacks."""
        rivals = list(_runs(self._theirs, set(self._links.values())))
        return [self._difference(run, rivals) for run in _runs(self._ours, set(self._links))]

    def omissions(self) -> Iterator[Difference]:
        """Each word that the premise qualifies, as "open" is in "not open"."""
        for at, place in self._links.items():
            before = self._links.get(at - 1, -1 if at == 0 else place)
            after = self._links.get(at + 1, len(self._theirs) if at + 1 == len(self._ours) else 0)
            first, stop = (place, after) if self._head_last else (before + 1, place + 1)
            theirs = self._theirs[first:stop]
            if 1 < len(theirs) <= 2 + _SLACK and not any(w.opens_clause for w in theirs[1:]):
                yield Difference([self._ours[at]], theirs, is_exact=True)

    def _link_moved(self, at: int, place: int) -> None:
        """The small words around it move with it."""
        self._links[at] = place
        for step in -1, 1:
            own, other = at + step, place + step
            while (
                own in range(len(self._ours))
                and other in range(len(self._theirs))
                and own not in self._links
                and self._ours[own].key == self._theirs[other].key
            ):
                self._links[own] = other
                own, other = own + step, other + step

    def _difference(self, run: range, rivals: list[range]) -> Difference:
        ours = self._ours[run.start : run.stop]
        left, right = self._links.get(run.start - 1), self._links.get(run.stop)

        def sides(rival: range) -> tuple[bool, bool]:
            """Whether it begins as `run` does, and whether it ends so."""
            opens = run.start == 0 and self._is_break(rival.start)
            closes = run.stop == len(self._ours) and self._is_break(rival.stop)
            return opens or rival.start - 1 == left, closes or rival.stop == right

        def fit(rival: range) -> tuple[int, int]:
            values = _has_value(ours) and _has_value(self._theirs[rival.start : rival.stop])
            anchors = (rival.start - 1 == left) + (rival.stop == right)
            return 2 * values + anchors + all(sides(rival)), -abs(len(rival) - len(run))

        rival = max(rivals, key=fit, default=range(0))
        theirs = self._theirs[rival.start : rival.stop]
        begins, ends = sides(rival) if rival else (False, False)
        values = [word for word in theirs if word.is_value]
        full = [word for word in ours if word.has_content]
        if values and len(full) == 1 and full[0].is_value:
            value = values[-1] if ends and not begins else values[0]
            if len(ours) == 1 or not (begins and ends):
                return Difference(full, [value], is_exact=begins or ends)
        # Where little of the sentence is shared, a place in it means little.
        if begins and ends and len(theirs) - _SLACK <= len(ours) <= len(self._links):
            return Difference(self._trimmed(ours), self._trimmed(theirs), is_exact=True)
        if not full:
            return self._addition(run)
        # Any narrower choice would be a guess: all that the sentence says in other words.
        near = [r for r in rivals if self._theirs[r.start].sentence == theirs[0].sentence]
        rest = self._theirs[near[0].start : near[-1].stop] if near else []
        return Difference(self._trimmed(ours), self._trimmed(rest))

    def _addition(self, run: range) -> Difference:
        """A small word alone, such as "not", is quoted with the word that it bears on."""
        ours = self._ours[run.start : run.stop]
        head = run.start - 1 if self._head_last else run.stop
        if head in self._links and not any(word.has_content for word in ours):
            whole = self._ours[min(head, run.start) : max(head + 1, run.stop)]
            return Difference(whole, [self._theirs[self._links[head]]], is_exact=True)
        return Difference(self._trimmed(ours), [])

    def _is_break(self, place: int) -> bool:
        """Whether a sentence of theirs begins or ends here."""
        is_inside = 0 < place < len(self._theirs)
        return not is_inside or self._theirs[place - 1].sentence != self._theirs[place].sentence

    def _trimmed(self, words: Words) -> Words:
        """Without particles at its ends. English keeps its small words, since "not" is one."""
        full = [at for at, word in enumerate(words) if word.has_content]
        return words[full[0] : full[-1] + 1] if full and self._head_last else words


def _runs(words: Words, linked: set[int]) -> Iterator[range]:
    """The stretches of words with no link. None crosses punctuation."""
    start = 0
    for at in range(len(words)):
        if at in linked:
            start = at + 1
        elif at + 1 in linked or at + 1 == len(words) or words[at + 1].opens_clause:
            yield range(start, at + 1)
            start = at + 1


def _has_value(words: Words) -> bool:
    return any(word.is_value for word in words)
