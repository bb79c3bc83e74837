"""Judges by the cheapest proof, with lexical rules."""

from yueni.resources.lexicons.framenet import load_framenet
from yueni.resources.lexicons.wordnet import load_wordnet
from yueni.stages import needs
from yueni.verdicts import Judgement
from yueni_proof.judgement import judge
from yueni_proof.parses import ParsedPair
from yueni_proof.rules import ProofWeights


@needs(load_wordnet, load_framenet)
def run(pairs: list[ParsedPair], *, weights: ProofWeights, explain: bool) -> list[Judgement]:
    return [judge(pair, weights, knowledge=True, explain=explain) for pair in pairs]
