"""The `neural` system's accuracy, and its agreement with transformers in fp32.

python -m benchmarks.neural_accuracy [--data DIR]
"""

import argparse
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.harness import print_table
from training import pair_sets
from training.pair_sets import Example, sample
from yueni.contracts.inference import LOGIT_LABELS, STATE_TYPE, Inference
from yueni.labels import Scheme, coarsen_probabilities, most_probable, scheme_of
from yueni.resources import cached_folder
from yueni.verdicts import Pair
from yueni_neural.checkpoints import find_checkpoint
from yueni_neural.cross_encoder import is_close_call
from yueni_neural.models import infer
from yueni_neural.settings import ENGLISH_MODEL, MULTILINGUAL_MODEL

MODELS = {"en": ENGLISH_MODEL, "ja": MULTILINGUAL_MODEL}


class Outputs(NamedTuple):
    logits: NDArray[Any]
    states: NDArray[Any]

    def labels(self, scheme: Scheme) -> NDArray[Any]:
        tables = (Inference(logits=row).probabilities for row in self.logits.tolist())
        return np.array([most_probable(coarsen_probabilities(each, scheme)) for each in tables])


def from_yueni(examples: list[Example], language: str, *, exact: bool) -> Outputs:
    pairs = [Pair(premise=e.premise, hypothesis=e.hypothesis, language=language) for e in examples]
    inferences = infer(pairs, hidden=True, exact=exact, urgent=False)
    return Outputs(
        np.array([each.logits for each in inferences]),
        np.array([np.frombuffer(e.first_token + e.mean_pooled, STATE_TYPE) for e in inferences]),
    )


@cache
def stock_model(language: str) -> tuple[Any, Any]:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    folder = find_checkpoint(MODELS[language]).folder
    model = AutoModelForSequenceClassification.from_pretrained(folder, dtype="float32")
    assert tuple(model.config.id2label.values()) == LOGIT_LABELS
    return AutoTokenizer.from_pretrained(folder), model.requires_grad_(False)


def from_transformers(examples: list[Example], language: str) -> Outputs:
    """Slow, so it is kept in the cache."""
    texts = [(example.premise, example.hypothesis) for example in examples]

    def compute(folder: Path) -> None:
        tokenizer, model = stock_model(language)
        order = np.argsort([len(ids) for ids in tokenizer(texts)["input_ids"]])
        logits, states = np.empty((len(texts), 3)), np.empty((len(texts), 2 * 768), np.float32)
        for rows in np.array_split(order, len(texts) // 20):
            batch = tokenizer([texts[row] for row in rows], padding=True, return_tensors="pt")
            output, real = model(**batch, output_hidden_states=True), batch["attention_mask"]
            mean = (output.hidden_states[9] * real[..., None]).sum(1) / real.sum(1, keepdim=True)
            logits[rows] = output.logits.numpy()
            states[rows] = np.hstack([output.hidden_states[12][:, 0].numpy(), mean.numpy()])
        np.savez(folder / "outputs.npz", logits=logits, states=states)

    identity = repr((find_checkpoint(MODELS[language]).identity, texts))
    name = f"benchmarks/fp32-{hashlib.sha256(identity.encode()).hexdigest()[:12]}"
    return Outputs(**np.load(cached_folder(name, compute) / "outputs.npz"))


def head_labels(gold: NDArray[Any], *kinds: Outputs) -> list[NDArray[Any]]:
    """By cross-validation: what a head fitted on the first kind of states says on each kind."""
    answers = [np.empty_like(gold) for _ in kinds]
    for fitted, held_out in KFold(5).split(gold):
        head = make_pipeline(StandardScaler(), LogisticRegression(C=0.01, max_iter=1000))
        head.fit(kinds[0].states[fitted], gold[fitted])
        for labels, outputs in zip(answers, kinds, strict=True):
            labels[held_out] = head.predict(outputs.states[held_out].astype(np.float32))
    return answers


def percentages(*shares: Any) -> list[str]:
    return [f"{100 * np.mean(each):.2f}" for each in shares]


def labelled_sets(data: Path | None) -> Iterator[tuple[str, str, list[Example]]]:
    for number in 1, 2, 3:
        yield f"RTE-{number} test", "en", pair_sets.rte(f"rte{number}-test")
    if data:
        yield "JNLI", "ja", sample(pair_sets.jnli(data), 1000)
        yield "JSICK test", "ja", sample(pair_sets.jsick(data, "test"), 1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="adds the Japanese sets")
    rows, head_rows = [], []
    for name, language, examples in labelled_sets(parser.parse_args().data):
        gold = np.array([example.label for example in examples])
        scheme = scheme_of(gold)
        fp32 = from_transformers(examples, language)
        quick, exact = (from_yueni(examples, language, exact=exact) for exact in (False, True))
        figures = percentages(
            quick.labels(scheme) == gold,
            fp32.labels(scheme) == gold,
            quick.labels("two-way") == fp32.labels("two-way"),
            quick.labels("three-way") == fp32.labels("three-way"),
            [is_close_call(logits, 0.5) for logits in quick.logits],
        )
        rows.append([name, len(gold), scheme, *figures])
        if name.endswith("test"):  # Nothing is fitted on a test set.
            continue
        heads = head_labels(gold, fp32, quick, exact)
        accuracies, agreements = [x == gold for x in heads], [x == heads[0] for x in heads[1:]]
        head_rows.append([name, *percentages(*accuracies, *agreements)])

    agreement = ["Two-way labels equal", "Three-way labels equal", "Close calls"]
    print_table(["Set", "Pairs", "Scheme", "Accuracy", "In fp32", *agreement], rows)
    accuracy = ["Accuracy on fp32 states", "On int8", "On exact"]
    print_table(["Head", *accuracy, "Labels equal, int8", "Labels equal, exact"], head_rows)


if __name__ == "__main__":
    main()
