"""Fits a judge's few scales on the pairs set aside, and ships them with its adapters.

python -m training.pairs.scales en|ja --data DIR --work DIR
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import softmax

from training.pair_sets import Example, allowed_labels, sample
from training.pairs.course import SHARES, set_aside
from yueni.verdicts import Pair
from yueni_neural.checkpoints import Floats
from yueni_neural.cores import shared_cores
from yueni_neural.judge.heads import EXITS
from yueni_neural.judge.model import WEIGHTS, Judge, Scales
from yueni_neural.judge.wording import reword
from yueni_neural.packing import split_into_batches

# The sets whose labels the probabilities are fitted on. Pairs made from frames would make the judge
# too sure, and the other sets are reported on. The exits' bars need no labels, and use all sets.
_LABELLED = ("rte", "jsick", "written")
_MOST_LABELLED, _MOST_OTHERS = 450, 150


def read(judge: Judge, examples: list[Example], language: str) -> Floats:
    """Logits, as `[pairs, heads, labels]`."""
    pairs = (Pair(premise=e.premise, hypothesis=e.hypothesis, language=language) for e in examples)
    inputs = [judge.encoder.whole(reword(pair)) for pair in pairs]
    batches = split_into_batches(inputs, 512)
    found = shared_cores().read(partial(judge.climb, early=False), batches, urgent=False)
    return np.array([found[tokens.key] for tokens in inputs])


def fit(logits: Floats, allowed: Floats) -> Scales:
    """`allowed` has the right labels of the first pairs."""

    def loss(own: Floats, sharpness: float) -> float:
        return -np.log((softmax(sharpness * own[: len(allowed)], axis=1) * allowed).sum(1)).mean()

    by_head = logits.transpose(1, 0, 2)
    sharpness = [minimize_scalar(partial(loss, own), bounds=(0.1, 3)).x for own in by_head]
    *exits, last = softmax(by_head * np.array(sharpness)[:, None, None], axis=2)
    return Scales(
        sharpness=np.round(sharpness, 3).tolist(), sure=[_sure(each, last) for each in exits]
    )


def _sure(own: Floats, last: Floats) -> float:
    """The lowest probability at which no pair would leave with another label."""
    changed = own.max(1)[own.argmax(1) != last.argmax(1)]
    return round(float(changed.max(initial=0.5)) + 0.001, 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=SHARES)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True, help="where training left its result")
    arguments = parser.parse_args()
    language = arguments.language
    adapters = (arguments.work / f"{language}.safetensors").read_bytes()
    judge = Judge(language, adapters, Scales(sharpness=[1] * (len(EXITS) + 1), sure=[]))
    labelled, others = [], []
    for name in SHARES[language]:
        examples, most = (labelled, _MOST_LABELLED) if name in _LABELLED else (others, _MOST_OTHERS)
        examples += sample(set_aside(arguments.data, language, name), most)
    scales = fit(read(judge, labelled + others, language), np.array(allowed_labels(labelled)))
    (WEIGHTS / f"{language}.safetensors").write_bytes(adapters)
    (WEIGHTS / f"{language}.json").write_text(scales.model_dump_json() + "\n")
    print(scales)


if __name__ == "__main__":
    main()
