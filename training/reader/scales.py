"""Fits the few numbers that turn a reader's logits into probabilities, on the groups set aside.

python -m training.reader.scales en|multilingual --data DIR
"""

import argparse
import random
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from training.reader.answers import LEFT_OUT, Answer, is_set_aside, public
from training.reader.course import is_set_aside_family
from training.reader.targets import find_targets
from training.reader.written import families
from yueni.check.statements import split_answer
from yueni.contracts.readings import Inquiry
from yueni.labels import CONTRADICTION, NEUTRAL, NO_ENTAILMENT
from yueni_neural.reader.adapters import adapters_path
from yueni_neural.reader.inquiries import examine_all
from yueni_neural.reader.model import BASE_MODELS
from yueni_neural.reader.verdicts import Scales, answer_features, line_features


class Row(NamedTuple):
    answer: Answer
    # For each line that the model read: its features, and whether it is wrong.
    features: list[list[float]]
    wrong: list[bool]


def sets(reader: str, data: Path) -> dict[str, list[Answer]]:
    chance, language = random.Random(0), "en" if reader == "en" else "ja"

    def set_aside(name: str, most: int) -> list[Answer]:
        answers = [e for e in public(data, name) if is_set_aside(e.group) and e.kind != LEFT_OUT]
        return answers if len(answers) <= most else chance.sample(answers, most)

    sources = filter(is_set_aside_family, families(f"{language}_*"))
    written = {"written": [family.any_twin(chance) for source in sources for family in source]}
    if reader != "en":
        return written | {"jhars": public(data, "jhars")}
    sizes = {"ragtruth": 1000, "summedits": 80, "factcg": 80}
    return written | {name: set_aside(name, most) for name, most in sizes.items()}


def read(answer: Answer, language: str) -> Row:
    asked = {"documents": list(answer.documents), "question": answer.question}
    inquiry = Inquiry(**asked, statements=split_answer(answer.text)[1], language=language)
    [examination] = examine_all([inquiry], urgent=False)
    looks, count = examination.looks, len(examination.lines)
    targets = [each for each in find_targets(answer, examination.lines) if each.line in looks]
    return Row(
        answer,
        [line_features(looks[each.line], count) for each in targets],
        [each.label in (NEUTRAL, CONTRADICTION, NO_ENTAILMENT) for each in targets],
    )


def fit(rows: list[Row]) -> Scales:
    rows = [row for row in rows if row.features]
    features = np.concatenate([row.features for row in rows])
    line = _regression(features, np.concatenate([row.wrong for row in rows]))
    wholes = np.array([answer_features(np.dot(row.features, line)) for row in rows])
    return Scales(line=line, answer=_regression(wholes, [not row.answer.supported for row in rows]))


def _regression(features: np.ndarray, truth: object) -> list[float]:
    return LogisticRegression(fit_intercept=False).fit(features, truth).coef_[0].round(3).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader", choices=BASE_MODELS)
    parser.add_argument("--data", type=Path, required=True)
    arguments = parser.parse_args()
    language = "en" if arguments.reader == "en" else "ja"
    answers = sets(arguments.reader, arguments.data).values()
    scales = fit([read(answer, language) for each in answers for answer in each])
    adapters_path(arguments.reader).with_suffix(".json").write_text(scales.model_dump_json() + "\n")
    print(scales)


if __name__ == "__main__":
    main()
