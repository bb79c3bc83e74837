"""Japanese words by TinySegmenter, as in Pakray et al."""

import re
from collections.abc import Iterator
from itertools import pairwise

from yueni.contracts.tokens import TokenizedPair
from yueni.stages import needs
from yueni.text.normalization import Normalized
from yueni.text.words import Tokens
from yueni.verdicts import Pair
from yueni_tokenization.batches import tokenize_pairs
from yueni_tokenization.segmenter import segmenter

_FIRST_TO_LAST_LETTER = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


@needs(segmenter)
def run(pairs: list[Pair]) -> list[TokenizedPair]:
    return tokenize_pairs(pairs, _tokenize)


def _tokenize(texts: list[str]) -> Iterator[Tokens]:
    normalized = [Normalized(text) for text in texts]
    return map(_tokens, normalized, segmenter().boundaries([each.text for each in normalized]))


def _tokens(normalized: Normalized, boundaries: list[int]) -> Tokens:
    text = normalized.text
    starts, ends = boundaries[:-1], boundaries[1:]
    if not text.isalnum():
        found = [_FIRST_TO_LAST_LETTER.search(text, *bounds) for bounds in pairwise(boundaries)]
        starts = [word.start() for word in found if word]
        ends = [word.end() for word in found if word]
    return Tokens(
        words=[text[start:end].lower() for start, end in zip(starts, ends, strict=True)],
        starts=normalized.source_starts(starts),
        ends=normalized.source_ends(ends),
    )
