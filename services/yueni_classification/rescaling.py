"""Refits how the reader's findings become probabilities, from labels of whole answers.

An answer is as wrong as its worst claim, so a logistic regression over claims is fitted through
that maximum. A second one calibrates the answer's score. Both are drawn towards what the reader
says itself, which so prevails when there are few labels.
"""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import model_validator
from scipy.optimize import minimize
from scipy.special import expit, logit

from yueni.contracts.readings import Finding, Findings
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from yueni.schema import Model
from yueni_classification.arrays import Floats, Vector, require

# The weights that leave the reader's probabilities as they are.
_READERS_CLAIM = np.array([1.0, 0, 0, 0, 0, 0, 0])
_READERS_ANSWER = np.array([1.0, 0, 0])
# The inverse variance of each weight's prior. The last is the intercept, which moves freely.
_PULL, _INTERCEPT_PULL = 2.0, 0.1
# However noisy the labels, a claim that the reader doubts more never comes out better for it.
_LEAST_SLOPE = 0.1
_TYPICAL_CHARACTERS = 80


class Rescaling(Model):
    # From `_claim_features` and `_answer_features` to the logit of being wrong.
    claim: Vector
    answer: Vector

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        require(self.claim.shape == _READERS_CLAIM.shape, "a weight for each feature of a claim")
        require(self.answer.shape == _READERS_ANSWER.shape, "a weight for each of an answer")
        return self

    def apply(self, findings: Findings) -> Findings:
        if not _has_claims(findings):
            return findings
        logits = _claim_features(findings) @ self.claim
        chances = iter(expit(logits).tolist())
        each = [_rescaled(x, next(chances)) if x.is_claim else x for x in findings.each]
        score = expit(-_answer_features(findings, logits) @ self.answer)
        return findings.model_copy(update={"each": each, "score": float(score)})


def fit_rescaling(answers: Sequence[Findings], is_wrong: Sequence[bool]) -> Rescaling:
    kept = [number for number, findings in enumerate(answers) if _has_claims(findings)]
    targets = np.array([is_wrong[number] for number in kept], dtype=float)
    if len(set(targets)) < 2:
        return Rescaling(claim=_READERS_CLAIM, answer=_READERS_ANSWER)
    claims = [_claim_features(answers[number]) for number in kept]
    # Wrong answers are often rare, and passing everything must not count as a good fit.
    balance = 0.5 / np.where(targets, targets.mean(), 1 - targets.mean())
    claim = _fit_to_worst(claims, targets, balance, _READERS_CLAIM)
    wholes = [
        _answer_features(answers[number], own @ claim)[None]
        for number, own in zip(kept, claims, strict=True)
    ]
    answer = _fit_to_worst(wholes, targets, np.ones(len(kept)), _READERS_ANSWER)
    return Rescaling(claim=claim, answer=answer)


def _fit_to_worst(groups: list[Floats], targets: Floats, shares: Floats, prior: Floats) -> Floats:
    """Logistic regression in which each group of rows has the logit of its highest row."""
    rows, sizes = np.vstack(groups), np.array([len(group) for group in groups])
    group_of, lasts = np.repeat(np.arange(len(groups)), sizes), sizes.cumsum() - 1
    pull = np.append(np.full(len(prior) - 1, _PULL), _INTERCEPT_PULL)

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        worst = rows[np.lexsort((rows @ weights, group_of))[lasts]]
        logits, drift = worst @ weights, weights - prior
        loss = shares @ (np.logaddexp(0, logits) - targets * logits) + pull @ drift**2 / 2
        return float(loss), (shares * (expit(logits) - targets)) @ worst + pull * drift

    bounds = [(_LEAST_SLOPE, None), *[(None, None)] * (len(prior) - 1)]
    fitted: Floats = minimize(loss_and_gradient, prior, jac=True, bounds=bounds).x
    return fitted


def _has_claims(findings: Findings) -> bool:
    return any(each.is_claim for each in findings.each)


def _claim_features(findings: Findings) -> Floats:
    """Stored weights follow this order, so it may never change."""
    claims = [each for each in findings.each if each.is_claim]
    return np.array(
        [
            [
                _doubt(each.probabilities[ENTAILMENT]),
                _contradicted_share(each),
                sum(words.end - words.start for words in each.wrong_words) / (len(each.text) or 1),
                each.talk,
                math.log((len(each.text) or 1) / _TYPICAL_CHARACTERS),
                math.log(len(claims)),
                1,
            ]
            for each in claims
        ]
    )


def _answer_features(findings: Findings, claim_logits: Floats) -> Floats:
    doubt = _doubt(findings.score)
    return np.array([doubt, claim_logits.max() - doubt, 1])


def _doubt(support: float) -> float:
    return -float(logit(min(max(support, 1e-4), 1 - 1e-4)))


def _contradicted_share(finding: Finding) -> float:
    contradicted, neutral = finding.probabilities[CONTRADICTION], finding.probabilities[NEUTRAL]
    return contradicted / (contradicted + neutral) if contradicted else 0.0


def _rescaled(finding: Finding, chance_wrong: float) -> Finding:
    contradicted = chance_wrong * _contradicted_share(finding)
    probabilities = {
        ENTAILMENT: 1 - chance_wrong,
        NEUTRAL: chance_wrong - contradicted,
        CONTRADICTION: contradicted,
    }
    return finding.model_copy(update={"probabilities": probabilities})
