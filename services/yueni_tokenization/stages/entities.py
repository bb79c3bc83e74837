"""English names, times and amounts."""

from yueni.spacy_model import SPACY_MODEL
from yueni.stages import Signed, needs
from yueni.tokens import Entities, PairEntities
from yueni.verdicts import Pair
from yueni_tokenization.entities import recognizer


@needs(recognizer)
def run(pairs: list[Pair], *, in_premise: bool = True) -> list[PairEntities]:
    """The cost goes by length, so leaving the premise out saves most of it."""
    premises = [pair.premise for pair in pairs if in_premise]
    texts = list(dict.fromkeys(premises + [pair.hypothesis for pair in pairs]))
    found = dict(zip(texts, recognizer().find(texts), strict=True))
    rows = (
        PairEntities(
            premise=found[pair.premise] if in_premise else Entities(),
            hypothesis=found[pair.hypothesis],
        )
        for pair in pairs
    )
    return Signed(rows, entities=SPACY_MODEL)
