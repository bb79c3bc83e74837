"""The real models, in the precision that this CPU gets."""

import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from yueni import Client
from yueni.contracts.inference import STATE_TYPE
from yueni.labels import most_probable
from yueni.verdicts import Pair
from yueni_neural import cross_encoder
from yueni_neural.calibration import Calibration
from yueni_neural.checkpoints import find_checkpoint
from yueni_neural.cores import Cores
from yueni_neural.embedding import embed
from yueni_neural.models import infer
from yueni_neural.settings import ENGLISH_ENCODER, ENGLISH_MODEL, MULTILINGUAL_MODEL, NeuralSettings

pytestmark = pytest.mark.slow

PREMISE = "The ferry to Oslo left at nine, an hour late, with 212 passengers on board."
PAIRS = [
    Pair(premise=PREMISE * repeats, hypothesis=hypothesis, language="en")
    for repeats, hypothesis in [
        (1, "The ferry was delayed."),
        (1, "The ferry left on time."),
        (1, "The passengers were angry."),
        (1, "The ferry was full."),
        (1, "Over two hundred people sailed."),
        (2, "It left in the morning."),
        (8, "A boat set out for Norway."),
    ]
]


def reference(name, kind, *texts):
    import torch
    import transformers

    folder = find_checkpoint(name).folder
    model = getattr(transformers, kind).from_pretrained(folder, dtype=torch.float32)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    with torch.inference_mode():
        return [
            model(**tokenizer(*each, return_tensors="pt"), output_hidden_states=True)
            for each in zip(*texts, strict=True)
        ]


def cosine(a, b):
    a, b = np.asarray(a, np.float32), np.asarray(b, np.float32)
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def test_logits_and_states_are_those_of_transformers():
    texts = [pair.premise for pair in PAIRS], [pair.hypothesis for pair in PAIRS]
    outputs = reference(ENGLISH_MODEL, "AutoModelForSequenceClassification", *texts)
    for inference, output in zip(infer(PAIRS, hidden=True), outputs, strict=True):
        states = output.hidden_states
        assert np.argmax(inference.logits) == output.logits.argmax()
        # Without VNNI, weights have seven bits, and one logit in a hundred is off by 0.7.
        np.testing.assert_allclose(inference.logits, output.logits[0], atol=0.8)
        assert cosine(np.frombuffer(inference.first_token, STATE_TYPE), states[12][0, 0]) > 0.98
        assert cosine(np.frombuffer(inference.mean_pooled, STATE_TYPE), states[9][0].mean(0)) > 0.99


def test_sentence_vectors_are_those_of_transformers():
    texts = [PREMISE, "Rain."]
    outputs = reference(ENGLISH_ENCODER, "AutoModel", texts)
    for vector, output in zip(embed(texts, "en"), outputs, strict=True):
        assert cosine(vector, output.last_hidden_state[0].mean(0)) > 0.999


@pytest.mark.parametrize("name", [ENGLISH_MODEL, MULTILINGUAL_MODEL])
def test_a_folder_with_a_pinned_model_is_that_model(name):
    from_hub = find_checkpoint(name)
    assert find_checkpoint(str(from_hub.folder)) == from_hub


def test_a_pair_reads_the_same_alone_batched_or_shuffled():
    alone = [infer([pair], hidden=True)[0] for pair in PAIRS]
    order = random.Random(0).sample(range(len(PAIRS)), len(PAIRS))
    batched = infer(PAIRS, hidden=True)
    shuffled = infer([PAIRS[n] for n in order], hidden=True, urgent=False)
    expected = alone + [alone[n] for n in order]
    if batched.fields["precision"] == "fp32":  # Its kernels round by the size of the batch.
        logits = ([each.logits for each in side] for side in (batched + shuffled, expected))
        np.testing.assert_allclose(*logits, atol=2e-5)
    else:
        assert batched + shuffled == expected


def test_int8_gives_way_at_a_close_call_and_where_the_probes_fail(monkeypatch):
    load = Calibration.load
    [quick] = infer(PAIRS[:1])
    near = infer(PAIRS[:1], boundary=quick.probabilities["entailment"])

    def as_if_int8_saturated(path):
        return replace(load(path), probe_logits=load(path).probe_logits + 1)

    monkeypatch.setattr(Calibration, "load", as_if_int8_saturated)
    model = cross_encoder.CrossEncoder(find_checkpoint(ENGLISH_MODEL), NeuralSettings(), Cores(1))
    assert model.precision in ("bf16", "fp32")
    fallen_back = model.infer(PAIRS[:1], hidden=False, exact=False, boundary=0.5, urgent=False)
    assert fallen_back == near == infer(PAIRS[:1], exact=True)


@pytest.mark.parametrize(
    ("logits", "boundary", "close"),
    [
        ((3, 0, -3), 0.5, False),
        ((-3, 1, 1.1), 0.5, True),
        ((0.7, 0, 0), 0.5, True),
        ((-1, 0, -9), 0.5, False),
        ((-1, 0, -9), 0.25, True),
    ],
)
def test_what_is_a_close_call(logits, boundary, close):
    assert cross_encoder.is_close_call(logits, boundary) == close


@pytest.mark.parametrize(
    ("hypothesis", "label"),
    [("The bridge opened in 1932.", "entailment"), ("The bridge never opened.", "contradiction")],
)
def test_the_last_sentence_of_a_long_premise_decides(hypothesis, label):
    premise = " ".join([PREMISE] * 36) + " The harbour bridge was opened in 1932."
    verdict = Client().judge(premise, hypothesis, system="neural")
    assert verdict.label == label
    assert verdict.evidence[0].start > 0
    assert verdict.evidence[0].end == len(premise)


@pytest.mark.parametrize(
    ("language", "premise", "hypothesis"),
    [
        ("ja", "猫がソファで眠っている。", "動物が寝ている。"),
        ("de", "Eine Katze schläft auf dem Sofa.", "Ein Tier schläft."),
    ],
)
def test_other_languages_take_the_multilingual_model(language, premise, hypothesis):
    inferences = infer([Pair(premise=premise, hypothesis=hypothesis, language=language)])
    assert most_probable(inferences[0].probabilities) == "entailment"
    assert "mDeBERTa" in inferences.fields["model"]


SECOND_START = """
import sys, threading, time

def forbid_network(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit(event)

sys.addaudithook(forbid_network)
from yueni.verdicts import Pair
from yueni_neural.models import infer

pairs = [Pair(premise=f"Day {n}.", hypothesis="A day.", language="en") for n in range(9999)]
infer(pairs[:20], urgent=False)
print([name for name in ("openvino_telemetry", "huggingface_hub", "torch") if name in sys.modules])
threading.Thread(target=infer, args=[pairs], kwargs={"urgent": False}, daemon=True).start()
time.sleep(1)
"""


def test_a_second_start_needs_no_network_and_exits_cleanly_in_mid_job():
    infer(PAIRS)
    done = subprocess.run([sys.executable, "-c", SECOND_START], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "[]\n"), done.stderr
