"""The names, times and amounts of an English hypothesis."""

from yueni.contracts.tokens import Entities
from yueni.resources.spacy_model import SPACY_MODEL
from yueni.stages import Signed, needs
from yueni.verdicts import Pair
from yueni_tokenization.entities import recognizer


@needs(recognizer)
def run(pairs: list[Pair]) -> list[Entities]:
    texts = list(dict.fromkeys(pair.hypothesis for pair in pairs))
    found = dict(zip(texts, recognizer().find(texts), strict=True))
    return Signed((found[pair.hypothesis] for pair in pairs), entities=SPACY_MODEL)
