"""Puts a proof as a judgement that people can read."""

from collections.abc import Sequence

from pydantic import JsonValue

from yueni.labels import ENTAILMENT, NO_ENTAILMENT
from yueni.verdicts import Judgement, Span
from yueni_proof.parses import ParsedPair
from yueni_proof.proofs import Proof, prove
from yueni_proof.rules import RULES, ProofStep, ProofWeights
from yueni_proof.tree import Word, span_of

_LONGEST_QUOTATION = 80


def judge(pair: ParsedPair, weights: ProofWeights, *, knowledge: bool, explain: bool) -> Judgement:
    proof = prove(pair, weights.costs, knowledge=knowledge)
    tally = proof.tally()
    probability = tally.probability(weights)
    used = {word.sentence.offset for word in proof.usage.targets}
    return Judgement(
        label=tally.label(weights),
        probabilities={ENTAILMENT: probability, NO_ENTAILMENT: 1 - probability},
        evidence=[
            Span(start=each.offset, end=each.offset + len(each.text), text=each.text)
            for each in pair.premise
            if each.offset in used
        ],
        explanation=_explanation(pair, proof, weights) if explain else None,
    )


def _explanation(pair: ParsedPair, proof: Proof, weights: ProofWeights) -> dict[str, JsonValue]:
    steps: list[JsonValue] = [
        _describe(step, RULES[step.rule].text)
        | {
            "cost": round(weights.costs[step.feature] * proof.scale, 4),
            "guess": RULES[step.rule].guess,
        }
        for step in proof.steps
    ]
    steps += [
        _describe(step, f"Blocked. {text}") | {"cost": 0.0, "guess": False, "blocks": True}
        for step, text in proof.obstacles
    ]
    cost, blocks = proof.tally().cost(weights), len(proof.obstacles)
    explanation: dict[str, JsonValue] = {
        "steps": steps,
        "measures": [
            _measure("cost", round(cost, 4), weights.threshold, cost < weights.threshold),
            _measure("blocked steps", blocks, 0, blocks == 0),
        ],
    }
    if pair.unread_sentences:
        explanation["unread_sentences"] = pair.unread_sentences
    return explanation


def _measure(name: str, value: float, threshold: float, passed: bool) -> JsonValue:
    return {"name": name, "value": value, "threshold": threshold, "passed": passed}


def _describe(step: ProofStep, template: str) -> dict[str, JsonValue]:
    return {
        "rule": step.rule,
        "text": template.format(p=_quote(step.premise), h=_quote(step.hypothesis)),
        "premise": span_of(step.premise).model_dump() if step.premise else None,
        "hypothesis": span_of(step.hypothesis).model_dump() if step.hypothesis else None,
    }


def _quote(words: Sequence[Word]) -> str:
    text = span_of(words).text if words else ""
    if len(text) > _LONGEST_QUOTATION:
        half = _LONGEST_QUOTATION // 2
        text = f"{text[:half].rsplit(' ', 1)[0]} … {text[-half:].split(' ', 1)[-1]}"
    return f"“{text}”"
