"""The steps that a proof can take, and what each costs."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, field_validator

from yueni.schema import Model
from yueni_proof.tree import Word


class Rule(NamedTuple):
    # `{p}` and `{h}` stand for the step's words in the premise and the hypothesis.
    text: str
    # Where learning starts from: the rule's cost, or that of each of its kinds.
    costs: dict[str, float]
    guess: bool = False


def _sound(text: str, cost: float = 0.02) -> Rule:
    return Rule(text, {"": cost})


_DISTANCES = {"adjacent": 0.15, "near": 0.25, "far": 0.4, "unrelated": 0.6}

RULES = {
    "apposition": _sound("Use the apposition {p}: its two parts refer to the same thing."),
    "title": _sound("Use the title in {p}: it describes the bearer of the name."),
    "relative_clause": _sound("Part the relative clause in {p} from its noun."),
    "conjunct": _sound("Keep part of the conjunction {p}."),
    "modifier": _sound("Drop a modifier from {p}.", 0.01),
    "restriction": _sound("Add {h}, which only narrows a negated or universal statement."),
    "disjunct": _sound("Add the alternative {h}."),
    "extraction": _sound("Take {p} out of the sentence around it."),
    "passive": _sound("Change {p} between passive and active."),
    "genitive": _sound("Exchange the genitive {p} with its “of” form."),
    "nominalization": _sound("Carry {p} over between a verb and its noun."),
    "control": _sound("Give {p} the subject of the clause above it."),
    "copula": _sound("Put {p} in the place of what it is said to be."),
    "name": _sound("Let part of the name {p} stand for all of it."),
    "number": _sound("{p} implies the amount {h}.", 0.05),
    "synonym": _sound("{p} means the same as {h} (WordNet).", 0.15),
    "derivation": _sound("{p} and {h} are forms of one idea (WordNet).", 0.15),
    "hypernym": _sound("{p} is a kind of {h} (WordNet).", 0.2),
    "hyponym": _sound("{h} is a kind of {p}, in a downward position (WordNet).", 0.2),
    "holonym": _sound("{p} is part of {h} (WordNet).", 0.2),
    "verb_entailment": _sound("{p} involves {h} (WordNet).", 0.2),
    "frame": Rule("{p} and {h} evoke the same frame (FrameNet).", {"": 0.35}, guess=True),
    "acronym": Rule("Take {p} and {h} for a name and its initials.", {"": 0.1}, guess=True),
    "spelling": Rule("Take {p} and {h} for forms of one word.", {"": 0.2}, guess=True),
    "coreference": Rule("Take {p} to refer back to an earlier mention.", {"": 0.05}, guess=True),
    "partitive": Rule("Let {p} stand for the phrase after its “of”.", {"": 0.05}, guess=True),
    "assume": Rule("Take for a fact what {p} only reports or supposes.", {"": 0.1}, guess=True),
    "insert": Rule(
        "Insert {h}.",
        {"name": 1.0, "number": 1.0, "noun": 0.5, "verb": 0.5, "modifier": 0.5, "light": 0.15},
        guess=True,
    ),
    "replace": Rule(
        "Replace {p} with {h}.",
        {"name": 1.2, "number": 1.2, "noun": 0.6, "verb": 0.5, "modifier": 0.6, "light": 0.15},
        guess=True,
    ),
    "relabel": Rule(
        "Change the role of {p} to the one it has in {h}.",
        {"argument": 0.25, "identity": 0.4, "name": 0.1, "modifier": 0.1},
        guess=True,
    ),
    "move": Rule(
        "Move {p} to form {h}.",
        {
            f"{moved}_{distance}": cost
            for moved in (
                "argument",
                "identity",
                "name",
                "modifier",
                "name_by_insertion",
                "word_by_insertion",
            )
            for distance, cost in _DISTANCES.items()
        },
        guess=True,
    ),
}


class ProofStep(NamedTuple):
    rule: str
    premise: Sequence[Word] = ()
    hypothesis: Sequence[Word] = ()
    kind: str = ""

    @property
    def feature(self) -> str:
        return _feature(self.rule, self.kind)


class Obstacle(NamedTuple):
    """A step that no proof may take, however cheap."""

    step: ProofStep
    # With `{p}` and `{h}`, as in a rule's text.
    text: str


def _feature(rule: str, kind: str) -> str:
    return f"{rule}:{kind}" if kind else rule


FIRST_COSTS = {
    _feature(name, kind): cost for name, rule in RULES.items() for kind, cost in rule.costs.items()
}


class ProofWeights(Model):
    version: Literal[1] = 1
    costs: dict[str, Annotated[float, Field(ge=0, allow_inf_nan=False)]]
    # The total cost at which entailment is as likely as not.
    threshold: float = Field(allow_inf_nan=False)
    # How often, in training, a pair was an entailment although its proof was blocked.
    blocked_rate: float = Field(ge=0, lt=0.5)

    @field_validator("costs")
    @classmethod
    def _cover_every_rule(cls, costs: dict[str, float]) -> dict[str, float]:
        """Weights stay usable in a release that has more rules."""
        return FIRST_COSTS | costs
