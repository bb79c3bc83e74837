"""Writes JSON, HTML, CSV and flattened tables as Markdown, so that one outline serves them all."""

from yueni.text.rewriting import Rewriting
from yueni.text.transcripts.from_cells import transcribe_cells
from yueni.text.transcripts.from_csv import transcribe_csv
from yueni.text.transcripts.from_html import transcribe_html
from yueni.text.transcripts.from_json import transcribe_json


def transcribe(text: str) -> Rewriting:
    return (
        transcribe_json(text)
        or transcribe_html(text)
        or transcribe_csv(text)
        or transcribe_cells(text)
        or Rewriting.unchanged(text)
    )
