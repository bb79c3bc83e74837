import numpy as np
import pytest
from scipy.special import expit

from yueni.contracts.readings import Finding, Findings
from yueni.engine import Engine
from yueni.errors import InvalidInput
from yueni.training import train
from yueni_classification.stages import fit_checker


def findings(supports, talk=0.0):
    each = [
        Finding(
            text="A claim.",
            frame=[],
            probabilities={"entailment": support, "neutral": 1 - support, "contradiction": 0},
            talk=talk,
            evidence=[],
            wrong_words=[],
        )
        for support in supports
    ]
    return Findings(each=each, score=min(supports))


def weakest(answer):
    return min(each.probabilities["entailment"] for each in answer.each)


@pytest.fixture(scope="module")
def answers():
    random = np.random.default_rng(0)
    return [findings(expit(random.normal(2.5, 2, random.integers(1, 5)))) for _ in range(300)]


def test_a_stricter_standard_is_learned(answers):
    labels = np.array([weakest(each) > 0.85 for each in answers])
    held_out = fit_checker.run(answers, labels.tolist(), seed=0).cross_validated
    assert np.mean((np.array(list(map(weakest, answers))) > 0.5) == labels) < 0.75
    assert np.mean((np.array(list(map(weakest, held_out))) > 0.5) == labels) > 0.95
    assert np.mean([each.score for each in held_out]) == pytest.approx(labels.mean(), abs=0.03)


def test_noise_is_not_learned(answers):
    labels = np.random.default_rng(1).random(len(answers)) > 0.5
    held_out = fit_checker.run(answers, labels.tolist(), seed=0).cross_validated
    assert np.mean((np.array(list(map(weakest, held_out))) > 0.5) == labels) < 0.58


def test_what_claims_nothing_stays_so(answers):
    greeting = findings([0.6], talk=0.9)
    labels = [False, *(weakest(each) > 0.85 for each in answers)]
    assert fit_checker.run([greeting, *answers], labels, seed=0).cross_validated[0] == greeting


def test_a_bad_system_name_is_refused():
    with pytest.raises(InvalidInput, match="system: "):
        train(Engine(), [], [], system="a\x00b")
