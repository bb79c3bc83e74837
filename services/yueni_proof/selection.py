"""Chooses the sentences that are worth parsing, so that long premises cost a bounded time."""

import math
import re
from collections import Counter

from yueni.text.sentences import LONGEST_SENTENCE, split_sentences
from yueni.text.stems import TermFinder

Stretch = tuple[int, int]

# The most characters that are parsed, of a premise and of a hypothesis.
PREMISE_BUDGET = 4_000
LONGEST_HYPOTHESIS = 2_000

_FINISHED = re.compile(r"[.!?…][\"'”’)\]]*$")


def whole_sentences(text: str) -> list[Stretch]:
    """Undo the splitter's cuts, which could part a clause from the "not" or "if" above it."""
    sentences: list[Stretch] = []
    was_cut = False
    for start, end in split_sentences(text):
        if was_cut and "\n" not in text[sentences[-1][1] : start]:
            sentences[-1] = (sentences[-1][0], end)
        else:
            sentences.append((start, end))
        was_cut = end - start >= LONGEST_SENTENCE // 2 and not _FINISHED.search(text, end - 4, end)
    return sentences


def most_relevant(premise: str, sentences: list[Stretch], hypothesis: str) -> list[Stretch]:
    """Those that share the rarest words with the hypothesis, in order, up to the budget.

    The best one is always among them, however long it is.
    """
    if sum(end - start for start, end in sentences) <= PREMISE_BUDGET:
        return sentences
    find_terms = TermFinder()
    wanted = set(find_terms(hypothesis))
    shared = [wanted.intersection(find_terms(premise[start:end])) for start, end in sentences]
    counts = Counter(stem for stems in shared for stem in stems)
    worth = {stem: math.log(1 + len(sentences) / count) for stem, count in counts.items()}
    scores = [math.fsum(worth[stem] for stem in stems) for stems in shared]
    chosen: list[Stretch] = []
    room = PREMISE_BUDGET
    for index in sorted(range(len(sentences)), key=lambda index: -scores[index]):
        start, end = sentences[index]
        if end - start <= room or not chosen:
            chosen.append((start, end))
            room -= end - start
    return sorted(chosen)
