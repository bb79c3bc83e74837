"""The systems of Pakray et al. (NTCIR-9 RITE)."""

from yueni.plans import ROWS, Step, System

LEMMAS = Step("tokenization.lemmas", (ROWS,))
_ENTITIES = Step("tokenization.entities", (ROWS,), {"in_premise": False})
ENGLISH_OVERLAP = Step("lexical.english_measures", (ROWS, LEMMAS, _ENTITIES))
NGRAM_OVERLAP = Step("lexical.ngram_measures", (ROWS, Step("tokenization.segments", (ROWS,))))

SYSTEMS: list[System] = []
