"""What an exact comparison settles, whatever the model would say."""

from yueni.search.passages import refers_back
from yueni.text.normalization import fold
from yueni.text.values import Value, find_values, identifier_key
from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source

# With fewer terms, such as "Yes" or "Two days", the same words may well be about something else.
_FEWEST_TERMS = 3


def find_copy(line: Line, source: Source) -> int | None:
    """The sentence that the line copies whole, under the same headings."""
    if len(line.terms) < _FEWEST_TERMS:
        return None
    titles = [_bare(each.text) for each in line.frame if each.kind != "question"]
    for number in min(map(source.holders, line.terms), key=len):
        if _bare(source.sentences[number].text) != _bare(line.text):
            continue
        if [_bare(source.sentences[each].text) for each in source.above(number)] != titles:
            continue
        before = _bare(source.sentences[number - 1].text) if number else None
        if not refers_back(line.text) or before == (line.previous and _bare(line.previous.text)):
            return number
    return None


def invented_identifiers(line: Line, source: Source) -> list[Value]:
    """The links, addresses and codes that are in neither the source nor the question."""
    asked = identifier_key(" ".join(each.text for each in line.frame if each.kind == "question"))
    return [
        value
        for value in find_values(line.text, line.language)
        if value.kind == "identifier" and not (value.key in asked or source.has_identifier(value))
    ]


def _bare(text: str) -> str:
    return fold(text).strip(".。:;! ")
