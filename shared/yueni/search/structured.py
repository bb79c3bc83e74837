"""The sentences of tables, JSON and HTML, which say nothing as they are written."""

import re

from yueni.text.outline import Sentence, ancestors, outline
from yueni.text.transcripts.from_csv import transcribe_csv
from yueni.text.transcripts.from_html import transcribe_html
from yueni.text.transcripts.from_json import transcribe_json

_TABLE_RULE = re.compile(r"\| ?:?---")


def structured_sentences(text: str) -> list[Sentence] | None:
    """A row's cells are named by their columns, and a field by its keys. None for prose."""
    transcribers = transcribe_json, transcribe_html, transcribe_csv
    if not (_TABLE_RULE.search(text) or any(transcribe(text) for transcribe in transcribers)):
        return None
    sentences = outline(text)
    found = []
    for number, sentence in enumerate(sentences):
        above = (sentences[each] for each in ancestors(sentences, number))
        keys = [each.text for each in above if each.kind == "item" == sentence.kind]
        found.append(sentence._replace(text=" ".join([*keys, sentence.text])))
    return found
