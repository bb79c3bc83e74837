"""Systems as data: which stages run, on what, and with which settings."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from pydantic import JsonValue
from pydantic_core import to_json

from yueni.labels import Scheme, fineness

ANY_LANGUAGE = "*"
Rule = Literal["all", "any", "majority", "mean"]


@dataclass(frozen=True)
class Weights:
    """What training found, as JSON. It is large, so it travels apart from batches, by digest."""

    json: bytes = field(repr=False)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.json).hexdigest()


@dataclass(frozen=True, eq=False)
class Step:
    """One run of a stage, named `service.stage`, on the results of other steps."""

    stage: str
    inputs: tuple["Step", ...] = ()
    options: Mapping[str, JsonValue] = field(default_factory=dict)
    weights: Weights | None = None

    @cached_property
    def key(self) -> str:
        """Equal for steps that do the same work, so that branches share them."""
        inputs = [step.key for step in self.inputs]
        digest = self.weights.digest if self.weights else None
        identity = to_json([self.stage, inputs, sorted(self.options.items()), digest])
        return hashlib.sha256(identity).hexdigest()

    def walk(self) -> Iterator["Step"]:
        """This step and all that it rests on, inputs first."""
        for step in self.inputs:
            yield from step.walk()
        yield self

    def fed_by(self, source: "Step") -> "Step":
        """The same plan, reading from `source` where it read the caller's rows."""
        if self is ROWS:
            return source
        return replace(self, inputs=tuple(step.fed_by(source) for step in self.inputs))


# The caller's rows, where every plan begins. For a system they are `Pair`s.
ROWS = Step("rows")


def service_of(stage: str) -> str:
    return stage.partition(".")[0]


@dataclass(frozen=True)
class System:
    name: str
    description: str
    # The scheme of its judgements, or None for a user's own labels. A three-way system also
    # answers four- and five-way, by judging both directions.
    scheme: Scheme | None
    # By language; each ends in a stage that returns `Judgement`s.
    plans: Mapping[str, Step] = field(default_factory=dict)
    # By language; used in place of `plans` where the premise is a long document.
    document_plans: Mapping[str, Step] = field(default_factory=dict)
    # By language, from an `Inquiry` to its `Findings`. A trained checker has these and no `plans`.
    claims_plans: Mapping[str, Step] = field(default_factory=dict)
    # A combination has members and a rule in place of plans.
    members: tuple["System", ...] = ()
    rule: Rule | None = None
    gives_probabilities: bool = True
    # How many sentence pairs make a job's chunk: about a second or two of work.
    chunk_pairs: int = 128
    # The models that its weights were fitted on, as fields of the signature.
    fitted_on: tuple[str, ...] = ()

    def plan(self, language: str, *, document: bool = False) -> Step | None:
        plans = (document and self.document_plans) or self.plans
        return plans.get(language) or plans.get(ANY_LANGUAGE)

    def leaves(self) -> list["System"]:
        return [leaf for member in self.members for leaf in member.leaves()] or [self]

    def stages(self) -> set[str]:
        tables = [table for leaf in self.leaves() for table in (leaf.plans, leaf.document_plans)]
        plans = [plan for table in tables for plan in table.values()]
        plans += self.claims_plans.values()
        return {step.stage for plan in plans for step in plan.walk() if step is not ROWS}


def translated(system: System) -> System:
    """The English `system`, taking Japanese through the translation service."""
    if system.members:
        return replace(system, members=tuple(map(translated, system.members)))
    return replace(
        system,
        plans=_with_translation(system.plans),
        document_plans=_with_translation(system.document_plans),
    )


def _with_translation(plans: Mapping[str, Step]) -> Mapping[str, Step]:
    english = plans.get("en") or plans.get(ANY_LANGUAGE)
    if english is None:
        return plans
    translation = Step("translation.translate", (ROWS,))
    japanese = Step("translation.attach", (translation, english.fed_by(translation)))
    return {**plans, "ja": japanese}


def knows(system: System, scheme: Scheme) -> bool:
    if system.scheme is None:
        return False
    return system.scheme == "three-way" or fineness(scheme) <= fineness(system.scheme)
