"""Fits the heads that judge claims against documents: `python -m training.documents --data DIR`."""

import argparse
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training.document_sets import Case, english_sets, japanese_sets
from yueni.contracts.readings import Finding, Inquiry, Reading
from yueni.engine import Engine
from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL
from yueni.systems.documents import READ_CLAIMS
from yueni.verdicts import Problem
from yueni_classification.document_head import HEADS_FILE, Decision, DocumentHead, DocumentHeads
from yueni_classification.linear import fit_logistic

_CONFLICT_FEATURES = ["conflict", "cover conflict", "terms in conflict", "unread in conflict"]
_PENALTY = 0.1
_FOLDS = 10
_BATCH = 64


class Row(NamedTuple):
    set: str
    case: Case
    reading: Reading


def read_sets(sets: dict[str, list[Case]], language: str) -> list[Row]:
    engine, rows = Engine(), []
    for name, cases in sets.items():
        for start in range(0, len(cases), _BATCH):
            batch = cases[start : start + _BATCH]
            inquiries = [
                Inquiry(documents=[case.document], claims=[case.claim], language=language)
                for case in batch
            ]
            [column] = engine.run([READ_CLAIMS], inquiries)
            for case, readings in zip(batch, column.read(list[Reading]), strict=True):
                if isinstance(readings, Problem):
                    raise RuntimeError(f"{name}: {readings.message}")
                rows.append(Row(name, case, readings[0]))
    return rows


def fit_head(rows: list[Row]) -> DocumentHead:
    unsupported = [row for row in rows if row.case.label in (NEUTRAL, CONTRADICTION)]
    return DocumentHead(
        supported=_fit(rows, ENTAILMENT, list(rows[0].reading.features)),
        contradicted=_fit(unsupported, CONTRADICTION, _CONFLICT_FEATURES),
    )


def _fit(rows: list[Row], label: str, features: list[str]) -> Decision:
    """Within a set, yes and no weigh the same, or features would learn to tell the sets apart."""
    values = np.array([[row.reading.features[name] for name in features] for row in rows])
    answers = [(row.set, row.case.label == label) for row in rows]
    sizes, counts = Counter(row.set for row in rows), Counter(answers)
    weights = np.array([sizes[name] / 2 / counts[name, yes] for name, yes in answers])
    targets = np.array([yes for _, yes in answers], np.intp)
    model = fit_logistic(values, targets, c=_PENALTY, weights=weights)
    return Decision(features=features, model=model)


def cross_validate(rows: list[Row], seed: int) -> list[Finding]:
    """Each row's finding, from a head that saw nothing of its group."""
    groups = sorted({row.case.group for row in rows})
    dealt = np.random.default_rng(seed).permutation(len(groups)) % _FOLDS
    folds = dict(zip(groups, dealt, strict=True))
    heads = [fit_head([r for r in rows if folds[r.case.group] != fold]) for fold in range(_FOLDS)]
    return [heads[folds[row.case.group]].weigh(row.reading) for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    heads = DocumentHeads(
        english=fit_head(read_sets(english_sets(data), "en")),
        multilingual=fit_head(read_sets(japanese_sets(data), "ja")),
    )
    HEADS_FILE.write_text(heads.model_dump_json(indent=1) + "\n")


if __name__ == "__main__":
    main()
