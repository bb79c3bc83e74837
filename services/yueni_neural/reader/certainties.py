"""What an exact comparison settles, whatever the model would say. In doubt, it settles nothing."""

import re
import unicodedata
from collections import Counter

from yueni.search.passages import refers_back
from yueni.text.scripts import KATAKANA
from yueni.text.spellings import identifier_pattern
from yueni.text.values import Value, identifier_key
from yueni_neural.reader.script import Line
from yueni_neural.reader.source import Source
from yueni_neural.reader.terms import value_term

# With fewer terms, such as "Yes" or "Two days", the same words may well be about something else.
_FEWEST_TERMS = 3
# Another sentence with this share of a line's terms may say the same of another thing.
_RIVAL_SHARE = 0.6
_LOANWORD = re.compile(f"[{KATAKANA}ー]{{2,}}")


def find_copy(line: Line, source: Source) -> int | None:
    """The sentence that the line copies whole, under the same headings."""
    if len(terms := set(line.terms)) < _FEWEST_TERMS:
        return None
    titles = [_bare(each.text) for each in line.frame if each.kind != "question"]
    for number in min(map(source.holders, terms), key=len):
        if _bare(source.sentences[number].text) != _bare(line.text):
            continue
        if [_bare(source.sentences[each].text) for each in source.above(number)] != titles:
            continue
        # Its subject may come from the sentence before, or from the question.
        before = _bare(source.sentences[number - 1].text) if number else None
        if line.previous and _bare(line.previous.text) == before:
            return number
        takes_subject = len(line.context) > len(titles) and _has_rival(terms, source)
        is_dangling = refers_back(line.text) and bool(line.previous or number)
        return None if takes_subject or is_dangling else number
    return None


def _has_rival(terms: set[str], source: Source) -> bool:
    held = Counter(number for term in terms for number in source.holders(term))
    return sum(count >= _RIVAL_SHARE * len(terms) for count in held.values()) > 1


def _bare(text: str) -> str:
    """Only the first letter's case is ignored, since MB is not Mb."""
    return text[:1].lower() + text[1:].strip(".。:;! ")


def invented_identifiers(line: Line, source: Source) -> list[Value]:
    """The links, addresses and codes that are in neither the source nor the question."""
    asked = identifier_key(" ".join(each.text for each in line.frame if each.kind == "question"))
    return [
        value
        for value in line.values
        if value.kind == "identifier" and value_term(value) not in source
        if not any(map(identifier_pattern(value.key).search, (asked, source.written)))
    ]


def revoiced(line: Line, source: Source) -> list[Value]:
    """Loanwords that the source has only with other voicing marks, as パス is not バス."""

    def unvoiced(word: str) -> str:
        return "".join(unicodedata.normalize("NFD", letter)[0] for letter in word)

    new = [word for word in _LOANWORD.finditer(line.text) if word[0] not in source.written]
    known = {unvoiced(word) for word in _LOANWORD.findall(source.written)} if new else set()
    return [Value(*word.span(), "word", word[0]) for word in new if unvoiced(word[0]) in known]
