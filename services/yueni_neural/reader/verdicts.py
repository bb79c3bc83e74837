"""Turns an examination into calibrated findings."""

import hashlib
from collections.abc import Sequence

import numpy as np
from scipy.special import expit, logsumexp

from yueni.contracts.readings import Finding, Findings, WrongWords
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from yueni.resources import once
from yueni.schema import Model
from yueni.text.blocks import is_field
from yueni_neural.reader.adapters import adapters_path
from yueni_neural.reader.certainties import invented_identifiers, revoiced
from yueni_neural.reader.evidence import blamed_words, deciding_sentences, mean_words
from yueni_neural.reader.looks import Examination
from yueni_neural.reader.model import Look
from yueni_neural.reader.script import Line

# The logit of what an exact comparison settled.
CERTAIN = 6.0
# What looks like talk under a heading that is talk, such as "Sources", is this much less suspect.
_LISTED_TALK = 2.0


class Scales(Model):
    """The weights of two logistic regressions, which `training.reader.scales` fits."""

    # From `line_features` to the logit that a line is wrong.
    line: list[float]
    # From `answer_features` to the logit that any line is.
    answer: list[float]


@once
def load_scales(reader: str) -> tuple[Scales, str]:
    content = adapters_path(reader).with_suffix(".json").read_bytes()
    return Scales.model_validate_json(content), hashlib.sha256(content).hexdigest()[:12]


def line_features(looks: Sequence[Look]) -> list[float]:
    wrong = float(np.mean([look.wrong for look in looks]))
    return [wrong, float(mean_words(looks)[:, 0].max(initial=-CERTAIN)), 1]


def answer_features(logits: Sequence[float]) -> list[float]:
    return [float(logsumexp(logits)), 1]


def conclude(examination: Examination, scales: Scales) -> Findings:
    found = [_finding(examination, line, scales) for line in examination.lines]
    logits = [logit for logit, _ in found] or [-CERTAIN]
    score = expit(-np.dot(scales.answer, answer_features(logits)))
    return Findings(each=[finding for _, finding in found], score=float(score))


def _is_talk(examination: Examination, line: Line) -> bool:
    return any(look.talk > 0 for look in examination.looks.get(line, ()))


def _finding(examination: Examination, line: Line, scales: Scales) -> tuple[float, Finding]:
    source = examination.source
    if line in examination.copies:
        wrong, contradicted, talk, words = -CERTAIN, 0.0, -CERTAIN, []
        numbers = [*source.introduction(examination.copies[line]), examination.copies[line]]
    else:
        looks = examination.looks[line]
        wrong = float(np.dot(scales.line, line_features(looks)))
        contradicted, talk = np.mean([(look.contradicted, look.talk) for look in looks], axis=0)
        label = CONTRADICTION if contradicted > 0 else NEUTRAL
        words, numbers = (
            blamed_words(looks, line, label),
            deciding_sentences(line, looks, source),
        )
        is_listed = talk > 0 and bool(line.frame) and _is_talk(examination, line.frame[-1])
        wrong -= _LISTED_TALK * is_listed
        # An entry in a list of sources claims nothing. A sentence that sends one to a link does.
        is_entry = is_listed or (talk > 0 and (line.kind == "item" or is_field(line.text)))
        invented = [] if is_entry else invented_identifiers(line, source)
        if invented := invented + (revoiced(line, source) if talk < 0 else []):
            exact = [WrongWords(each.start, each.end, label) for each in invented]
            wrong, words = max(wrong, CERTAIN), exact + (words if wrong > 0 else [])
    chance, denied = float(expit(wrong)), float(expit(contradicted))
    return wrong, Finding(
        text=line.text,
        frame=[each.text for each in line.frame],
        probabilities={
            ENTAILMENT: 1 - chance,
            NEUTRAL: chance * (1 - denied),
            CONTRADICTION: chance * denied,
        },
        talk=float(expit(talk)),
        evidence=[source.excerpt(number) for number in numbers],
        wrong_words=words,
    )
