"""Learns the costs of steps and the threshold."""

from yueni.resources.lexicons.framenet import load_framenet
from yueni.resources.lexicons.wordnet import load_wordnet
from yueni.stages import needs
from yueni.systems.proof import ProofSettings
from yueni.systems.trained import Fit
from yueni_proof.parses import ParsedPair


@needs(load_wordnet, load_framenet)
def run(pairs: list[ParsedPair], labels: list[str], *, seed: int, settings: ProofSettings) -> Fit:
    from yueni_proof.fitting import learn

    return learn(pairs, labels, settings, seed)
