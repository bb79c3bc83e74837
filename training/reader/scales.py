"""Fits the few numbers that turn a reader's logits into probabilities, on the groups set aside.

python -m training.reader.scales en|multilingual --data DIR
"""

import argparse
import random
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.utils.class_weight import compute_sample_weight

from training.reader.answers import LEFT_OUT, Answer, is_set_aside, public
from training.reader.course import is_set_aside_family
from training.reader.written import families
from yueni.check.statements import split_answer
from yueni.contracts.readings import Inquiry
from yueni_neural.reader.adapters import adapters_path
from yueni_neural.reader.inquiries import examine_all
from yueni_neural.reader.model import BASE_MODELS
from yueni_neural.reader.verdicts import Scales, answer_features, line_features

# By reader. The multilingual one is weaker, and at the English share would miss too much.
MOST_FALSE_ALARMS = {"en": 0.16, "multilingual": 0.19}


class Row(NamedTuple):
    is_wrong: bool
    # Of each line that the model read.
    features: list[list[float]]


def sets(reader: str, data: Path) -> dict[str, list[Answer]]:
    chance, language = random.Random(0), "en" if reader == "en" else "ja"

    def set_aside(name: str) -> list[Answer]:
        return [e for e in public(data, name) if is_set_aside(e.group) and e.kind != LEFT_OUT]

    sources = filter(is_set_aside_family, families(f"{language}_*"))
    written = {"written": [family.any_twin(chance) for source in sources for family in source]}
    if reader != "en":
        return {"jhars": public(data, "jhars")} | written
    return {name: set_aside(name) for name in ("ragtruth", "summedits", "factcg")} | written


def read(answer: Answer, language: str) -> Row:
    asked = {"documents": list(answer.documents), "question": answer.question}
    inquiry = Inquiry(**asked, statements=split_answer(answer.text)[1], language=language)
    [examination] = examine_all([inquiry], urgent=False)
    return Row(not answer.supported, [line_features(each) for each in examination.looks.values()])


def fit(by_set: list[list[Row]], most_false_alarms: float) -> Scales:
    """An answer is flagged for its worst line, so the lines' scale is fitted on those alone.

    Within each set, right and wrong answers weigh the same. The intercept is then made as strict as
    it can be while few enough right answers are flagged in every set.
    """
    by_set = [[row for row in rows if row.features] for rows in by_set]
    balances = (compute_sample_weight("balanced", [row.is_wrong for row in s]) for s in by_set)
    rows = [row for each in by_set for row in each]
    wrong = [row.is_wrong for row in rows]
    worst = [max(row.features, key=lambda line: line[0] + line[1]) for row in rows]
    line = _regression(worst, wrong, np.concatenate(list(balances)))
    excess = max(_logit_passed_by(most_false_alarms, each, line) for each in by_set)
    line[-1] = round(line[-1] - excess, 3)
    wholes = [answer_features(np.dot(row.features, line)) for row in rows]
    return Scales(line=line, answer=_regression(wholes, wrong, None))


def _logit_passed_by(share: float, rows: list[Row], line: list[float]) -> float:
    """The logit that the worst line exceeds in `share` of the right answers."""
    worst = [max(np.dot(row.features, line)) for row in rows if not row.is_wrong]
    return float(np.quantile(worst, 1 - share))


def _regression(
    features: list[list[float]], truth: list[bool], weights: np.ndarray | None
) -> list[float]:
    model = LogisticRegression(fit_intercept=False).fit(features, truth, weights)
    return model.coef_[0].round(3).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader", choices=BASE_MODELS)
    parser.add_argument("--data", type=Path, required=True)
    arguments = parser.parse_args()
    language = "en" if arguments.reader == "en" else "ja"
    answers = sets(arguments.reader, arguments.data).values()
    rows = [[read(answer, language) for answer in each] for each in answers]
    scales = fit(rows, MOST_FALSE_ALARMS[arguments.reader])
    adapters_path(arguments.reader).with_suffix(".json").write_text(scales.model_dump_json() + "\n")
    print(scales)


if __name__ == "__main__":
    main()
