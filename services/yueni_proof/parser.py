"""Parses the sentences of pairs with spaCy."""

import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from yueni.resources import once
from yueni.resources.spacy_model import load_english
from yueni.verdicts import Pair, Problem
from yueni_proof.parses import ParsedPair, ParsedSentence
from yueni_proof.selection import (
    LONGEST_HYPOTHESIS,
    PREMISE_BUDGET,
    Stretch,
    most_relevant,
    whole_sentences,
)

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# The model was trained on straight quotation marks. Each replacement keeps the offsets.
_PLAIN_MARKS = str.maketrans("‘’“”\x91\x92\x93\x94", "''\"\"''\"\"")
# A memory zone, which keeps users' words out of the vocabulary, belongs to the whole pipeline.
_PIPELINE_LOCK = threading.Lock()


@once
def load_parser() -> "Language":
    return load_english("tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner")


def parse_pairs(pairs: list[Pair]) -> list[ParsedPair | Problem]:
    sentences = {
        text: whole_sentences(text)
        for text in {text for pair in pairs for text in (pair.premise, pair.hypothesis)}
    }
    chosen = [_choose(pair, sentences[pair.premise]) for pair in pairs]
    columns = _parse(
        text[start:end]
        for pair, relevant in zip(pairs, chosen, strict=True)
        if not isinstance(relevant, Problem)
        for text, read in ((pair.premise, relevant), (pair.hypothesis, sentences[pair.hypothesis]))
        for start, end in read
    )

    def parsed(text: str, read: list[Stretch]) -> list[ParsedSentence]:
        return [ParsedSentence(offset=start, **columns[text[start:end]]) for start, end in read]

    return [
        relevant
        if isinstance(relevant, Problem)
        else ParsedPair(
            premise=parsed(pair.premise, relevant),
            hypothesis=parsed(pair.hypothesis, sentences[pair.hypothesis]),
            unread_sentences=len(sentences[pair.premise]) - len(relevant),
        )
        for pair, relevant in zip(pairs, chosen, strict=True)
    ]


def _choose(pair: Pair, sentences: list[Stretch]) -> list[Stretch] | Problem:
    if len(pair.hypothesis) > LONGEST_HYPOTHESIS:
        return Problem(
            code="hypothesis_too_long",
            message=f"The hypothesis has {len(pair.hypothesis):,} characters; proofs and "
            f"annotations take up to {LONGEST_HYPOTHESIS:,}. Split it.",
        )
    relevant = most_relevant(pair.premise, sentences, pair.hypothesis)
    for start, end in relevant:
        if end - start > PREMISE_BUDGET:
            return Problem(
                code="sentence_too_long",
                message=f"The premise's sentence at offset {start:,} has {end - start:,} "
                f"characters; the parser takes up to {PREMISE_BUDGET:,}. Add sentence ends.",
            )
    return relevant


def _parse(texts: Iterable[str]) -> dict[str, dict[str, Any]]:
    """The fields of `ParsedSentence` for each distinct text."""
    distinct = list(dict.fromkeys(texts))
    nlp = load_parser()
    with _PIPELINE_LOCK, nlp.memory_zone():
        # Runs of white space would become tokens, which mislead the parser.
        tidy = (" ".join(text.translate(_PLAIN_MARKS).split()) for text in distinct)
        docs = nlp.pipe(tidy, batch_size=64)
        return {text: _columns(text, doc) for text, doc in zip(distinct, docs, strict=True)}


def _columns(text: str, doc: "Doc") -> dict[str, Any]:
    plain = text.translate(_PLAIN_MARKS)
    starts, ends = [], [0]
    for token in doc:
        starts.append(plain.index(token.text, ends[-1]))
        ends.append(starts[-1] + len(token))
    return {
        "text": text,
        "starts": starts,
        "ends": ends[1:],
        "lemmas": [token.lemma_.lower() for token in doc],
        "tags": [token.tag_ for token in doc],
        "relations": [token.dep_ for token in doc],
        "entities": [token.ent_type_ for token in doc],
        "heads": [token.head.i for token in doc],
    }
