"""Lays a passage and some lines of an answer out as one input of the model.

The passage is read once for all lines. Yet each line is placed as if it alone came after the
passage, behind its context, and with an opening marker of its own before the passage. So each sees
what the entailment model was trained on: a premise, then one hypothesis.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from yueni_neural.checkpoints import Floats
from yueni_neural.encoding import Encoder, Integers, Text
from yueni_neural.reader.hints import find_hints, pieces_of, token_runs
from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source

UNSEEN = -1e4
# How strongly a sentence of the passage prefers the lines that it matches.
_FOCUS = 8.0
# A line is never further than this from any token, however long the passage.
_REACH = 100
# Of a longer question or other context, the end is what a line follows from.
_CONTEXT_TOKENS = 128
_ENDS = tuple(".!?:;,。、\"'”’」")


@dataclass(frozen=True)
class Layout:
    # The passage's tokens, and then the lines'.
    ids: Integers
    # For each token of the passage, the number of its sentence; or -1, for a separator.
    sentences: Integers
    # Where each line lies among the lines' tokens, with its markers, and its tokens' offsets.
    lines: dict[Line, tuple[slice, Integers]]
    hints: Integers
    # By query and key: how far apart they are, and what is added to their score.
    distances: Integers
    mask: Floats
    # By cue, token of a line, and key: how much less the key's sentence matches than the best one,
    # whether the key is in the line's frame, and whether in the line before. Each head weighs them.
    cues: Floats


class Typesetter:
    def __init__(self, source: Source, encoder: Encoder) -> None:
        self._source = source
        self._encoder = encoder
        self._sentence = lru_cache(maxsize=8192)(self._encode_sentence)
        self._divider = encoder.encode("|").ids

    def length(self, number: int) -> int:
        return len(self._sentence(number)[0])

    def lay_out(self, judged: Sequence[Line], numbers: list[int]) -> Layout:
        """`numbers` are the sentences of the passage."""
        passage, places = self._passage(numbers)
        runs = token_runs([piece for number in numbers for piece in self._sentence(number)[1]])
        lines = list(dict.fromkeys(each for line in judged for each in (*line.context, line)))
        matches = np.stack([self._matches(line, numbers) for line in lines])

        opening, closing = self._encoder.markers
        ids, hints, spans, done = [passage], [], {}, 0
        for line, match in zip(lines, matches, strict=True):
            tokens = self._encode_line(line, line in judged)
            best = numbers[int(match.argmax())]
            found = find_hints(line, tokens, self._source, numbers, best, runs)
            ids.append(np.concatenate([opening, tokens.ids, closing]))
            hints.append(found)
            spans[line] = slice(done, done + len(found)), tokens.offsets
            done += len(found)
        return Layout(
            np.concatenate(ids),
            np.array([*numbers, -1], np.int32)[places],
            spans,
            np.concatenate(hints),
            *_relations({line: span for line, (span, _) in spans.items()}, matches, places),
        )

    def _encode_line(self, line: Line, is_judged: bool) -> Text:
        ids, offsets = self._encoder.encode(line.text)
        kept = slice(None if is_judged else -_CONTEXT_TOKENS, None)
        return Text(ids[kept], offsets[kept])

    def _encode_sentence(self, number: int) -> tuple[Integers, list[str]]:
        """The tokenizer drops line breaks, so punctuation must show the structure."""
        sentences = self._source.sentences
        _, _, kind, text, parent, _ = sentences[number]
        following = sentences[number + 1] if number + 1 < len(sentences) else None
        if not text.endswith(_ENDS):
            if following and following.parent == number and kind != "item":
                text += ":"
            elif following and kind == following.kind == "item" and following.parent == parent:
                text += ";"
            else:
                text += "." if text[-1] < "\u3000" else "。"
        tokens = self._encoder.encode(text)
        return tokens.ids, pieces_of(text, tokens)

    def _passage(self, numbers: list[int]) -> tuple[Integers, Integers]:
        """Its tokens, and for each the place of its sentence among `numbers`, or -1."""
        parts, documents = [], self._source.document_of
        for place, number in enumerate(numbers):
            if place and documents[number] != documents[numbers[place - 1]]:
                parts.append((self._divider, -1))
            parts.append((self._sentence(number)[0], place))
        parts.append((self._encoder.markers[1], -1))
        places = np.repeat([place for _, place in parts], [len(ids) for ids, _ in parts])
        return np.concatenate([ids for ids, _ in parts]), places.astype(np.int32)

    def _matches(self, line: Line, numbers: list[int]) -> Floats:
        """From 0 to 1, how well each sentence matches. A heading matches as its best part does."""
        scores = self._source.credits(line.query, np.array(numbers, np.intp)).sum(axis=0) + 1
        places = {number: place for place, number in enumerate(numbers)}
        own = scores.copy()
        for place, number in enumerate(numbers):
            for above in filter(places.__contains__, self._source.above(number)):
                scores[places[above]] = max(scores[places[above]], 0.99 * own[place])
        return np.asarray(scores / scores.max(), np.float32)


def _relations(
    spans: dict[Line, slice], matches: Floats, places: Integers
) -> tuple[Integers, Floats, Floats]:
    size = len(places)
    total = size + max(span.stop for span in spans.values())
    keys = {line: slice(size + span.start, size + span.stop) for line, span in spans.items()}
    # A context's words are seen without its markers.
    words = {line: np.arange(span.start + 1, span.stop - 1) for line, span in keys.items()}
    mask = np.full((total, total), UNSEEN, np.float32)
    mask[:, :size] = 0
    cues = np.zeros((3, total - size, total), np.float32)
    # Where each query takes each key to be, and where each token takes itself to be.
    seen_at = np.zeros((total, total), np.int32)
    seen_at[:, :size] = np.arange(1, size + 1)
    by_token = np.pad(matches, ((0, 0), (0, 1)), constant_values=1)[:, places]
    # A sentence of the passage shares its attention among the lines, most to those that it matches.
    shares = _FOCUS * by_token - np.logaddexp.reduce(_FOCUS * by_token, axis=0)
    for (line, own), match, share in zip(keys.items(), by_token, shares, strict=True):
        at = size + 1
        for context in filter(keys.__contains__, line.context):
            seen_at[own, words[context]] = at + np.arange(len(words[context]))
            mask[own, words[context]] = 0
            cues[2 if context is line.previous else 1, spans[line], words[context]] = 1
            at += len(words[context])
        positions = [0, *range(at, at + len(words[line]) + 1)]
        seen_at[own, own] = seen_at[:size, own] = positions
        mask[own, own] = 0
        mask[:size, own] = share[:, None]
        cues[0, spans[line], :size] = match - 1
    distances = seen_at.diagonal()[:, None] - seen_at
    for block in distances[size:], distances[:size, size:]:
        block.clip(-_REACH, _REACH, out=block)
    return distances, mask, cues
