"""Compares a figure in the question with the source's, which the model cannot do by itself."""

from decimal import Decimal

import numpy as np

from yueni.text.values import Value, find_values
from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source

# A sentence that matches the question less than this, beside the best one, is about something else.
_RELEVANT = 0.6


def is_above_limit(question: Line, source: Source, passage: list[int]) -> bool | None:
    """Whether it asks about more than the closest sentence names. None if that is not clear."""
    if not question.values:
        return None
    words = {term: 1.0 for term in question.terms if not term[0].isdigit()}
    matches = source.credits(words, np.array(passage, np.intp)).sum(axis=0)
    for place in np.argsort(-matches, kind="stable"):
        if matches[place] < _RELEVANT * matches.max():
            break
        named = find_values(source.sentences[passage[place]].text, source.language)
        if signs := _comparisons(question.values, named):
            return signs == {1} if signs in ({1}, {-1}) else None
    return None


def _comparisons(asked: list[Value], named: list[Value]) -> set[Decimal]:
    """Of measures with their like; failing that, of numbers with those that have no unit."""
    measures = [each for each in named if each.kind not in ("number", "identifier", "time")]
    bare = [each for each in named if each.kind == "number"]
    bare = [each for each in bare if all(each.start != other.start for other in measures)]
    return _signs(asked, measures) or _signs(asked, bare)


def _signs(asked: list[Value], limits: list[Value]) -> set[Decimal]:
    alike = ((own, limit) for own in asked for limit in limits if own.kind == limit.kind)
    return {Decimal(own.key).compare(Decimal(limit.key)) for own, limit in alike}
