"""What stages call: reads a batch of inquiries together, so that every core has work."""

from collections.abc import Sequence
from functools import lru_cache

from yueni.contracts.readings import Findings, Inquiry, Statement
from yueni.resources import once
from yueni.stages import Signed
from yueni.verdicts import Problem
from yueni_neural.embedding import encoder_identity, load_encoders
from yueni_neural.models import load_judges
from yueni_neural.reader.looks import Examination, examine
from yueni_neural.reader.model import BASE_MODELS, load_reader, reader_name
from yueni_neural.reader.script import write_script
from yueni_neural.reader.source import Source
from yueni_neural.reader.verdicts import conclude, load_scales

_NO_TEXT = Problem(code="empty_text", message="The text to check against holds no words.")

# Kept for the next batch, since a job or a chat asks about one document many times.
_source = lru_cache(maxsize=4)(Source)


@once
def load_readers() -> None:
    """For a stage's `@needs`."""
    load_judges()
    load_encoders()
    for name in BASE_MODELS:
        statements = [Statement("It is.", "text", None)]
        read([Inquiry(documents=["a"], statements=statements, language=name)], urgent=False)


def examine_all(inquiries: Sequence[Inquiry], *, urgent: bool) -> list[Examination | None]:
    """None where the documents hold no words. All inquiries are in one language."""
    language = inquiries[0].language
    model = load_reader(reader_name(language))
    distinct = dict.fromkeys(tuple(inquiry.documents) for inquiry in inquiries)
    sources = {documents: _source(documents, language) for documents in distinct}
    examinations = [
        Examination(source, write_script(each.statements, each.question, source), model)
        if (source := sources[tuple(each.documents)])
        else None
        for each in inquiries
    ]
    examine([each for each in examinations if each], model, urgent=urgent)
    return examinations


def read(inquiries: Sequence[Inquiry], *, urgent: bool) -> Signed[Findings | Problem]:
    language = inquiries[0].language
    model, (scales, digest) = load_reader(reader_name(language)), load_scales(reader_name(language))
    examinations = examine_all(inquiries, urgent=urgent)
    return Signed(
        (conclude(each, scales) if each else _NO_TEXT for each in examinations),
        model=model.identity,
        precision=model.precision,
        reader=f"{model.digest}+{digest}",
        encoder=encoder_identity(language),
    )
