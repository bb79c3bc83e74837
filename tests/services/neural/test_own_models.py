"""Models that an operator brings."""

import json
import sys

import pytest

from yueni.errors import YueniError
from yueni.labels import most_probable
from yueni_neural.checkpoints import find_checkpoint
from yueni_neural.cores import Cores
from yueni_neural.cross_encoder import CrossEncoder
from yueni_neural.probes import PROBES
from yueni_neural.settings import NeuralSettings

pytestmark = pytest.mark.slow

IN_ORDER = ["entailment", "neutral", "contradiction"]


def load(folder, **settings):
    return CrossEncoder(find_checkpoint(str(folder)), NeuralSettings(**settings), Cores(1))


def labels(model):
    inferences = model.infer(PROBES[:3], hidden=False, exact=False, boundary=0.5, urgent=True)
    return [most_probable(each.probabilities) for each in inferences]


def test_labels_are_found_by_name(tiny_model):
    names = {0: "CONTRADICTION", 1: "Entailment", 2: "neutral"}
    _, folder = tiny_model(answers=[1, 2, 0], id2label=names)
    assert labels(load(folder)) == IN_ORDER


def test_another_architecture_with_nameless_labels(tiny_model):
    _, folder = tiny_model("bert", answers=[2, 0, 1])
    assert labels(load(folder)) == IN_ORDER


def test_a_two_way_model_never_says_contradiction(tiny_model):
    names = {0: "not_entailment", 1: "entailment"}
    _, folder = tiny_model("bert", answers=[1, 0, 0], num_labels=2, id2label=names)
    assert labels(load(folder)) == ["entailment", "neutral", "neutral"]


def test_names_that_belie_the_answers_are_refused(tiny_model):
    _, folder = tiny_model("bert", answers=[2, 1, 0], id2label=dict(enumerate(IN_ORDER)))
    with pytest.raises(YueniError, match="id2label"):
        load(folder)


def test_a_model_for_another_task_is_refused(tiny_model):
    with pytest.raises(YueniError, match="it has 5 labels"):
        load(tiny_model("bert", num_labels=5)[1])


def test_a_model_with_no_classifier_is_refused(tiny_model):
    model, folder = tiny_model()
    model.deberta.save_pretrained(folder)
    with pytest.raises(YueniError, match="fine-tuned for entailment"):
        load(folder)


def test_a_missing_extra_is_named(tiny_model, monkeypatch):
    _, folder = tiny_model("bert")
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(YueniError, match=r"pip install '\.\[transformers\]'"):
        load(folder)


def test_a_missing_gpu_is_named(tiny_model):
    with pytest.raises(YueniError, match="no GPU for 'cuda:99'"):
        load(tiny_model()[1], device="cuda:99")


def test_a_folder_signs_by_its_content(tiny_model):
    _, folder = tiny_model()
    before = find_checkpoint(str(folder)).identity
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"layer_norm_eps": 1e-5}))
    assert before.startswith("tiny@")
    assert find_checkpoint(str(folder)).identity != before


@pytest.mark.parametrize(("name", "cause"), [(".", "no config.json"), ("absent", "no such folder")])
def test_a_folder_with_no_model_is_named(tmp_path, name, cause):
    with pytest.raises(YueniError, match=cause):
        find_checkpoint(str(tmp_path / name))
