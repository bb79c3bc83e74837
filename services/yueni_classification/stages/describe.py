"""Joins the neural and the lexical branch into the rows that a head is trained on."""

from yueni.contracts.heads import Cues, Observation
from yueni_classification.descriptions import Description


def run(observations: list[Observation], cues: list[Cues]) -> list[Description]:
    return list(map(Description.of, observations, cues))
