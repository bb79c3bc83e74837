"""Judges pairs with any system, in process or through the queue."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from yueni import limits
from yueni.contracts.documents import is_document
from yueni.contracts.judging import JudgeOptions
from yueni.engine import schemes
from yueni.engine.executor import DirectRunner, Runner, execute
from yueni.engine.journal import Journal
from yueni.errors import InvalidInput
from yueni.formats.cells import ERROR_VALUE
from yueni.labels import Scheme, fineness
from yueni.plans import Step, System
from yueni.signatures import sign
from yueni.stages import Call, Column
from yueni.systems import voting
from yueni.systems.catalog import Catalog
from yueni.text.language import detect_language
from yueni.verdicts import Judgement, Pair, Problem, Unjudged, Verdict

LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class PairLike(Protocol):
    @property
    def id(self) -> str | None: ...
    @property
    def premise(self) -> str: ...
    @property
    def hypothesis(self) -> str: ...


class _Route(NamedTuple):
    """What decides which of a system's plans a pair takes."""

    language: str
    document: bool


Outcomes = list[Judgement | Problem]


@dataclass(frozen=True)
class Engine:
    runner: Runner = field(default_factory=DirectRunner)
    catalog: Catalog = field(default_factory=Catalog)
    # Whether a caller is waiting. Such work overtakes the chunks of jobs.
    urgent: bool = True
    # Set for a job that outlives this process.
    journal: Journal | None = None

    def run(
        self, steps: Sequence[Step], rows: Sequence[Any], *, explain: bool = False
    ) -> list[Column]:
        """Run any plans over `rows`, and give the column of each."""
        return execute(self.runner, steps, Column(rows), explain=explain, urgent=self.urgent)

    def call(self, stage: str, columns: Sequence[Column], options: Mapping[str, Any]) -> Column:
        """Run one stage on columns that are already at hand."""
        with self.runner.session() as session:
            session.start(stage, Call(stage, columns, options, None, False, self.urgent))
            return session.next_result()[1]

    def judge(self, pairs: Sequence[PairLike], options: JudgeOptions) -> list[Verdict | Unjudged]:
        """One result for each pair, in order. A pair with no id gets its position, from 1."""
        system = self.catalog.find(options.system)
        scheme = schemes.answer_scheme(system, options)
        ids = [str(n) if pair.id is None else pair.id for n, pair in enumerate(pairs, 1)]
        results: dict[int, Verdict | Unjudged] = {}
        groups: dict[_Route, list[int]] = defaultdict(list)
        for index, pair in enumerate(pairs):
            if problem := text_problem(pair):
                results[index] = Unjudged(id=ids[index], error=problem)
            else:
                language = options.language or detect_language(pair.premise, pair.hypothesis)
                groups[_Route(language, is_document(pair.premise, language))].append(index)

        for route, indices in groups.items():
            texts = [(pairs[index].premise, pairs[index].hypothesis) for index in indices]
            outcomes, fields = self._judge_in_scheme(system, scheme, route, texts, options)
            signature = sign(system.name, scheme, options.threshold, fields)
            for index, outcome in zip(indices, outcomes, strict=True):
                if isinstance(outcome, Problem):
                    results[index] = Unjudged(id=ids[index], error=outcome)
                    continue
                if options.threshold is not None:
                    outcome = schemes.apply_threshold(outcome, options.threshold)
                results[index] = Verdict(
                    id=ids[index],
                    confidence=outcome.confidence,
                    language=route.language,
                    system=system.name,
                    signature=signature,
                    **vars(outcome),
                )
        return [results[index] for index in range(len(pairs))]

    def _judge_in_scheme(
        self,
        system: System,
        scheme: Scheme | None,
        route: _Route,
        texts: list[tuple[str, str]],
        options: JudgeOptions,
    ) -> tuple[Outcomes, list[str]]:
        both_directions = schemes.needs_both_directions(system, scheme)
        converses = [(hypothesis, premise) for premise, hypothesis in texts if both_directions]
        askable = [pair for pair in converses if len(pair[1]) <= limits.HYPOTHESIS_CHARACTERS]
        distinct = list(dict.fromkeys(texts + askable))
        judged, fields = self._judge_distinct(system, scheme, route, distinct, options.explain)
        found = dict(zip(distinct, judged, strict=True))
        outcomes = [found[pair] for pair in texts]
        if both_directions:
            outcomes = [
                _join_directions(forward, found.get(converse))
                for forward, converse in zip(outcomes, converses, strict=True)
            ]
            outcomes = _restate(outcomes, "five-way", scheme)
        return outcomes, fields

    def _judge_distinct(
        self,
        system: System,
        scheme: Scheme | None,
        route: _Route,
        texts: list[tuple[str, str]],
        explain: bool,
    ) -> tuple[Outcomes, list[str]]:
        language = route.language
        leaves = system.leaves()
        plans = []
        for leaf in leaves:
            plan = leaf.plan(language, document=route.document)
            if plan is None:
                return [_unsupported_language(leaf, language)] * len(texts), []
            plans.append(plan)
        rows = [Pair(premise=text[0], hypothesis=text[1], language=language) for text in texts]
        columns = self.run(plans, rows, explain=explain)
        for leaf, column in zip(leaves, columns, strict=True):
            _check_fitted_on(leaf, column)
        fields = [entry for column in columns for entry in column.signature]
        return _gather(system, scheme, columns), fields


def text_problem(pair: PairLike) -> Problem | None:
    """Why no system could judge this pair, if that is so."""
    for name, text, limit in (
        ("premise", pair.premise, limits.PREMISE_CHARACTERS),
        ("hypothesis", pair.hypothesis, limits.HYPOTHESIS_CHARACTERS),
    ):
        if not text or text.isspace():
            return Problem(code="empty_text", message=f"The {name} is empty.")
        if ERROR_VALUE.fullmatch(text):
            message = f"The {name} is {text}, a spreadsheet's error value. Mend its formula."
            return Problem(code="invalid_text", message=message)
        if not text.isascii() and LONE_SURROGATE.search(text):
            return Problem(code="invalid_text", message=f"The {name} is not valid Unicode text.")
        if len(text) > limit:
            message = f"The {name} has {len(text):,} characters; the limit is {limit:,}. Split it."
            return Problem(code=f"{name}_too_long", message=message)
    return None


def _gather(system: System, scheme: Scheme | None, columns: list[Column]) -> Outcomes:
    """The outcomes of `system`, in `scheme` if that is coarser than its own.

    It takes from `columns` one for each of its leaves. Members are restated before they vote, so
    that each votes as it would answer alone.
    """
    if scheme and system.scheme:
        scheme = min(scheme, system.scheme, key=fineness)
    if not system.members:
        return _restate(columns.pop(0).read(Judgement), system.scheme, scheme)
    by_member = [_gather(member, scheme, columns) for member in system.members]
    return [_vote(system, outcomes) for outcomes in zip(*by_member, strict=True)]


def _vote(system: System, outcomes: Sequence[Judgement | Problem]) -> Judgement | Problem:
    judgements = []
    for member, outcome in zip(system.members, outcomes, strict=True):
        if isinstance(outcome, Problem):
            return Problem(code=outcome.code, message=f"{member.name}: {outcome.message}")
        judgements.append(outcome)
    return voting.combine(system, judgements)


def _restate(outcomes: Outcomes, known: Scheme | None, wanted: Scheme | None) -> Outcomes:
    if wanted is None or wanted == known:
        return outcomes
    return [
        outcome if isinstance(outcome, Problem) else schemes.restate(outcome, wanted)
        for outcome in outcomes
    ]


def _join_directions(
    forward: Judgement | Problem, backward: Judgement | Problem | None
) -> Judgement | Problem:
    if isinstance(forward, Problem):
        return forward
    if isinstance(backward, Judgement):
        return schemes.join_directions(forward, backward)
    if backward and backward.code != "hypothesis_too_long":
        return backward
    return Problem(
        code="premise_too_long",
        message="Four- and five-way labels judge both directions, and this premise is too long "
        "to be a hypothesis. Shorten it, or use the three-way scheme.",
    )


def _unsupported_language(system: System, language: str) -> Problem:
    fix = "If the language was misjudged, state it with the `language` option."
    if language == "ja" and "en" in system.plans:
        fix = f"Use the system 'translated:{system.name}' to go through translation."
    known = " and ".join(system.plans)
    message = f"The system {system.name!r} takes {known}, and this pair is in {language}. {fix}"
    return Problem(code="unsupported_language", message=message)


def _check_fitted_on(system: System, column: Column) -> None:
    running = [entry for entry in column.signature if entry.startswith("model:")]
    if running and not set(system.fitted_on) <= set(running):
        raise InvalidInput(
            "model_mismatch",
            f"{system.name!r} was fitted on {', '.join(system.fitted_on)}, but the workers run "
            f"{', '.join(running)}. Configure that model, or train the system again.",
        )
