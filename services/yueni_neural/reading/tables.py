"""Keeps a table's rows apart, since the model credits one row with the cells of another."""

from collections import defaultdict
from collections.abc import Iterable

from yueni_neural.reading.index import Matches, Row, SentenceIndex


class RowRules:
    """Which rows may speak on a claim, which names a row by using the words of its first cell."""

    def __init__(self, index: SentenceIndex, terms: Iterable[str], matches: Matches) -> None:
        self._index = index
        used = set(terms)
        names = defaultdict(set)
        for row in map(index.row, matches.sentences.tolist()):
            if row and row.name and _is_named(row, used):
                names[row.table].add(row.name)
        # "Pro Max" does not name the row "Pro".
        self._named = {
            table: {name for name in found if not any(name < other for other in found)}
            for table, found in names.items()
        }

    def allows(self, sentence: int) -> bool:
        """Where the claim names rows of a table, the others are not about it."""
        row = self._index.row(sentence)
        return not row or row.table not in self._named or row.name in self._named[row.table]

    def narrow(self, matches: Matches) -> Matches:
        kept = [n for n, sentence in enumerate(matches.sentences.tolist()) if self.allows(sentence)]
        return Matches(matches.sentences[kept], matches.weights[:, kept], matches.scores[kept])

    def clash(self, sentence: int, other: int) -> bool:
        """Two rows of a table are read together only if the claim names each."""
        one, two = self._index.row(sentence), self._index.row(other)
        if not one or not two or one.table != two.table:
            return False
        return one.table not in self._named or one.name == two.name


def _is_named(row: Row, used: set[str]) -> bool:
    # A run of katakana is one term, and ライトプラン names the row ライト in the column プラン.
    return all(term in used or any(term + kind in used for kind in row.column) for term in row.name)
