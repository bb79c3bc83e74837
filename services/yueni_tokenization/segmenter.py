"""TinySegmenter's model, scored for a whole batch at once.

The library decides each gap between two characters from the three characters on either side, their
types, and its last three decisions. Only the terms with past decisions need a loop; the others are
array look-ups. The weights are the installed library's, and the segments are exactly its own.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from tinysegmenter import TinySegmenter

from yueni.resources import once

Integers = NDArray[np.int32]

# What each table of the library looks at. 0 to 5 are the window, with the gap between 2 and 3.
_CHARACTER_TABLES = {
    **{f"UW{n + 1}": (n,) for n in range(6)},
    **{f"BW{n}": (n, n + 1) for n in (1, 2, 3)},
    **{f"TW{n + 1}": (n, n + 1, n + 2) for n in range(4)},
}
_TYPE_TABLES = {name.replace("W", "C"): places for name, places in _CHARACTER_TABLES.items()}
# These look at past decisions (0 to 2, oldest first), and then at types.
_HISTORY_TABLES = {
    **{f"UP{n + 1}": ((n,), ()) for n in range(3)},
    **{f"BP{n + 1}": ((n, n + 1), ()) for n in range(2)},
    **{f"UQ{n + 1}": ((n,), (n,)) for n in range(3)},
    **{f"BQ{n + 1}": ((1 + n // 2,), (1 + n % 2, 2 + n % 2)) for n in range(4)},
    **{f"TQ{n + 1}": ((1 + n // 2,), (n % 2, 1 + n % 2, 2 + n % 2)) for n in range(4)},
}
_TYPES = "OMHIKAN"
# Undecided (before the text), joined, and boundary.
_DECISIONS = "UOB"

# The model knows no character from here up, so they share a code. The padding comes after it.
_UNKNOWN = 0xFFFF
_PADDING = {name: _UNKNOWN + n for n, name in enumerate(("B2", "B1", "E1", "E2"), 1)}
_CODES = max(_PADDING.values()) + 1
_SYMBOL = re.compile("|".join([*_PADDING, "."]))


class Segmenter:
    def __init__(self) -> None:
        library = TinySegmenter()
        tables = {name.lstrip("_"): table for name, table in vars(library).items()}
        self._character_tables = [
            _CharacterTable(tables[name], places) for name, places in _CHARACTER_TABLES.items()
        ]
        self._types = np.zeros(_CODES, np.int32)
        characters = "".join(map(chr, range(_UNKNOWN)))
        for pattern, name in reversed(tables["chartype"]):
            self._types[[ord(each) for each in pattern.findall(characters)]] = _TYPES.index(name)

        type_tables = [(tables[name], places) for name, places in _TYPE_TABLES.items()]
        self._by_types = _summed(type_tables, [_TYPES] * 6) + tables["BIAS"]
        history_tables = [
            (tables[name], (*(4 + decision for decision in decisions), *places))
            for name, (decisions, places) in _HISTORY_TABLES.items()
        ]
        by_history = _summed(history_tables, [_TYPES] * 4 + [_DECISIONS] * 3)
        self._by_history: list[list[int]] = by_history.reshape(len(_TYPES) ** 4, -1).tolist()

    def boundaries(self, texts: Sequence[str]) -> list[list[int]]:
        """For each text, where its segments start and, last, its length."""
        offsets = list(accumulate((len(text) + len(_PADDING) for text in texts), initial=0))
        scores, contexts = self._score(texts, np.array(offsets))
        by_history = self._by_history
        found = []
        for text, offset in zip(texts, offsets, strict=False):
            cuts = [0]
            history = 0  # The last three decisions, as a number in base 3.
            for gap in range(offset, offset + len(text) - 1):
                if scores[gap] + by_history[contexts[gap]][history] > 0:
                    cuts.append(gap - offset + 1)
                    history = history % 9 * 3 + 2
                else:
                    history = history % 9 * 3 + 1
            found.append([*cuts, len(text)] if text else cuts)
        return found

    def _score(self, texts: Sequence[str], offsets: Integers) -> tuple[memoryview, memoryview]:
        """For each window, the score but for past decisions, and the code of its first 4 types."""
        padded = "".join(f"  {text}  " for text in texts) + " " * 5
        codes = np.minimum(np.frombuffer(padded.encode("utf-32-le"), np.int32), _UNKNOWN)
        codes[offsets[:-1]], codes[offsets[:-1] + 1] = _PADDING["B2"], _PADDING["B1"]
        codes[offsets[1:] - 2], codes[offsets[1:] - 1] = _PADDING["E1"], _PADDING["E2"]
        window = [codes[place : place + offsets[-1]] for place in range(6)]
        types = np.zeros(offsets[-1], np.int32)
        for column in window:
            types = types * len(_TYPES) + self._types.take(column)
        scores = self._by_types.take(types)
        for table in self._character_tables:
            scores += table.score(window)
        return scores.data, (types // len(_TYPES) ** 2).data


class _CharacterTable:
    """Weights of character n-grams, as a dense array over only the characters that they use."""

    def __init__(self, table: Mapping[str, int], places: tuple[int, ...]) -> None:
        parsed = {
            tuple(_PADDING.get(each) or ord(each) for each in _SYMBOL.findall(key)): weight
            for key, weight in table.items()
        }
        # The library has a few keys of the wrong length, which never match.
        keys = np.array([key for key in parsed if len(key) == len(places)])
        self._digits: dict[int, Integers] = {}
        size = 1
        for place, column in zip(places, keys.T, strict=True):
            alphabet = sorted(set(column))
            self._digits[place] = np.zeros(_CODES, np.int32)
            self._digits[place][alphabet] = size * np.arange(1, len(alphabet) + 1)
            size *= len(alphabet) + 1
        self._weights = np.zeros(size, np.int32)
        index = self._index(dict(zip(places, keys.T, strict=True)))
        self._weights[index] = [parsed[tuple(key)] for key in keys]

    def score(self, window: Sequence[Integers]) -> Integers:
        return self._weights.take(self._index(window))

    def _index(self, window: Sequence[Integers] | Mapping[int, Integers]) -> Integers:
        first, *rest = (digits.take(window[place]) for place, digits in self._digits.items())
        return sum(rest, first)


def _summed(
    tables: Sequence[tuple[Mapping[str, int], tuple[int, ...]]], alphabets: Sequence[str]
) -> Integers:
    """The total weight of every string over `alphabets`; each table sees some of its places."""
    total = np.zeros([len(alphabet) for alphabet in alphabets], np.int32)
    for table, places in tables:
        for key, weight in table.items():
            index: list[int | slice] = [slice(None)] * len(alphabets)
            for place, symbol in zip(places, key, strict=True):
                index[place] = alphabets[place].index(symbol)
            total[tuple(index)] += weight
    return total.ravel()


@once
def segmenter() -> Segmenter:
    return Segmenter()
