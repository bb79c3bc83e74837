"""The sentences of tables, JSON and HTML, which say nothing as they are written."""

import re

from yueni.text.outline import Sentence, ancestors, outline
from yueni.text.transcripts.from_csv import transcribe_csv
from yueni.text.transcripts.from_html import transcribe_html
from yueni.text.transcripts.from_json import transcribe_json

_TABLE_RULE = re.compile(r"\| ?:?---")


def as_markdown(text: str) -> str | None:
    """None for prose."""
    if transcript := transcribe_json(text) or transcribe_html(text) or transcribe_csv(text):
        return transcript.text
    return text if _TABLE_RULE.search(text) else None


def structured_sentences(text: str) -> list[Sentence]:
    """A row's cells are named by their columns, and a field by its keys."""
    sentences = outline(text)
    found = []
    for number, sentence in enumerate(sentences):
        above = (sentences[each] for each in ancestors(sentences, number))
        keys = [each.text for each in above if each.kind == "item" == sentence.kind]
        found.append(sentence._replace(text=" ".join([*keys, sentence.text])))
    return found
