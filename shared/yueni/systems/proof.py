"""The transformation prover, in the two configurations of Toledo et al."""

from typing import Literal

from pydantic import Field

from yueni.plans import ROWS, Step, System, Weights
from yueni.schema import Request
from yueni.systems import shipped_weights
from yueni.systems.trained import Recipe

PARSE = Step("proof.parse", (ROWS,))

_CHUNK_PAIRS = 128


class ProofSettings(Request):
    knowledge: bool = Field(True, description="Whether WordNet and FrameNet supply rules")
    rounds: int = Field(3, ge=1, le=10, description="How often to search and refit")
    regularization: float = Field(
        20, gt=0, le=1e6, description="How strongly costs are drawn to their first values"
    )


class SyntaxSettings(ProofSettings):
    knowledge: Literal[False] = False


def _prove(settings: ProofSettings, parse: Step, weights: Weights) -> Step:
    stage = "proof.prove" if settings.knowledge else "proof.prove_syntax"
    return Step(stage, (parse,), weights=weights)


def _recipe(name: str, rules: str, settings: type[ProofSettings]) -> Recipe[ProofSettings]:
    return Recipe(
        name,
        f"A step-by-step proof from {rules}, after Toledo et al. and BIUTEE",
        settings,
        features=lambda _settings, language, _scheme: PARSE if language == "en" else None,
        fit="proof.fit",
        judge=_prove,
        scheme="two-way",
        chunk_pairs=_CHUNK_PAIRS,
        baseline=name,
    )


def _shipped(recipe: Recipe[ProofSettings]) -> System:
    weights = Weights(shipped_weights(recipe.name).read_bytes())
    plans = {"en": _prove(recipe.settings(), PARSE, weights)}
    return System(recipe.name, recipe.description, "two-way", plans, chunk_pairs=_CHUNK_PAIRS)


RECIPES = [
    _recipe("proof", "syntactic and lexical rules", ProofSettings),
    _recipe("proof-syntax", "syntactic rules alone", SyntaxSettings),
]
SYSTEMS = [_shipped(recipe) for recipe in RECIPES]
