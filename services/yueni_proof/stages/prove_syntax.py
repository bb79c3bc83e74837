"""Judges by the cheapest proof, with no lexicon to wait for."""

from yueni.verdicts import Judgement
from yueni_proof.judgement import judge
from yueni_proof.parses import ParsedPair
from yueni_proof.rules import ProofWeights


def run(pairs: list[ParsedPair], *, weights: ProofWeights, explain: bool) -> list[Judgement]:
    return [judge(pair, weights, knowledge=False, explain=explain) for pair in pairs]
