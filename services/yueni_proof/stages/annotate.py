"""Marks the constructions that take part in each inference."""

from yueni.contracts.annotations import AnnotateResult, Annotation
from yueni.resources.lexicons.framenet import load_framenet
from yueni.resources.lexicons.wordnet import load_wordnet
from yueni.stages import needs
from yueni_proof.constructions import find_constructions
from yueni_proof.parses import ParsedPair
from yueni_proof.rules import FIRST_COSTS
from yueni_proof.search import align
from yueni_proof.tree import span_of
from yueni_proof.usage import Usage


@needs(load_wordnet, load_framenet)
def run(pairs: list[ParsedPair]) -> list[AnnotateResult]:
    return [AnnotateResult(annotations=_annotations(pair)) for pair in pairs]


def _annotations(pair: ParsedPair) -> list[Annotation]:
    # Under fixed costs, so that refitting the prover does not move annotations.
    found = find_constructions(Usage(align(pair, FIRST_COSTS, knowledge=True)))
    found.sort(key=lambda construction: span_of(construction.words).start)
    return [
        Annotation(
            phenomenon=construction.phenomenon,
            type=construction.type,
            construction_id=number,
            premise=span_of(construction.words),
            hypothesis=span_of(construction.result),
            parts={name: span_of(words) for name, words in construction.parts.items()},
        )
        for number, construction in enumerate(found, 1)
    ]
