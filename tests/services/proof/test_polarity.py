"""Model-written pairs on negation, quantifiers, disjunction, conditions, denials and modals."""

from pathlib import Path

import pytest

from yueni.contracts.judging import JudgeOptions
from yueni.engine import Engine
from yueni.formats import datasets
from yueni.verdicts import Pair
from yueni_proof.judgement import judge
from yueni_proof.parser import parse_pairs
from yueni_proof.rules import FIRST_COSTS, ProofWeights

PAIRS = list(datasets.load(Path(__file__).with_name("polarity.tsv")))


def misjudged(system, pairs):
    verdicts = Engine().judge(pairs, JudgeOptions(system=system, language="en"))
    return [
        (pair.premise, pair.hypothesis)
        for pair, verdict in zip(pairs, verdicts, strict=True)
        if verdict.label != pair.label
    ]


def test_proof_judges_every_pair_rightly():
    assert misjudged("proof", PAIRS) == []


def test_proof_syntax_accepts_only_the_invalid_pair_that_takes_a_lexicon():
    accepted = misjudged("proof-syntax", [p for p in PAIRS if p.label == "no_entailment"])
    assert accepted == [("A black dog is running in the park.", "A white dog is running.")]


@pytest.mark.parametrize(
    ("premise", "hypothesis", "rule"),
    [
        ("No tall boys ran.", "No boys ran.", "downward"),
        ("Every student who cheated was expelled.", "Every student was expelled.", "downward"),
        ("Mara visited Oslo or Bergen.", "Mara visited Oslo.", "disjunction"),
        ("If the bank fails, the state will pay.", "The bank fails.", "hedge"),
        ("The firm denied that it bribed officials.", "The firm bribed officials.", "negation"),
        ("The company may close the plant.", "The company will close the plant.", "hedge"),
    ],
)
def test_no_weights_can_lift_a_constraint(premise, hypothesis, rule):
    lenient = ProofWeights(costs=dict.fromkeys(FIRST_COSTS, 0), threshold=99, blocked_rate=0.49)
    [pair] = parse_pairs([Pair(premise=premise, hypothesis=hypothesis, language="en")])
    judgement = judge(pair, lenient, knowledge=True, explain=True)
    assert judgement.label == "no_entailment"
    assert rule in [step["rule"] for step in judgement.explanation["steps"] if step.get("blocks")]
