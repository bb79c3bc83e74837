"""Dependency trees for the hypothesis and the relevant sentences of the premise."""

from yueni.resources.spacy_model import SPACY_MODEL
from yueni.stages import Signed, needs
from yueni.verdicts import Pair, Problem
from yueni_proof.parser import load_parser, parse_pairs
from yueni_proof.parses import ParsedPair


@needs(load_parser)
def run(pairs: list[Pair]) -> list[ParsedPair | Problem]:
    return Signed(parse_pairs(pairs), parser=SPACY_MODEL)
