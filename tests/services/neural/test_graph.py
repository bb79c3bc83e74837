"""The lean graph and the transformers back end, against transformers run on one pair at a time."""

import numpy as np
import pytest

from yueni.verdicts import Pair
from yueni_neural.checkpoints import find_checkpoint
from yueni_neural.encoding import Encoder
from yueni_neural.lean import LeanBackend
from yueni_neural.settings import NeuralSettings
from yueni_neural.stock import StockBackend

pytestmark = pytest.mark.slow

TEXTS = [
    ("A cat sleeps.", "It naps."),
    ("Rain fell all day, and we stayed in. " * 4, "Wet"),
    ("a", "b"),
]
VARIANTS = {
    "v3": {},
    "v2 with a convolution": {"conv_kernel_size": 3, "conv_groups": 2, "conv_act": "gelu"},
    "own position weights, no buckets": {
        "share_att_key": False,
        "position_buckets": -1,
        "max_relative_positions": 20,
        "norm_rel_ebd": "none",
    },
    "one position term, stored in bf16": {"pos_att_type": "c2p", "stored_as": "bfloat16"},
    "absolute positions and segments": {
        "relative_attention": False,
        "pos_att_type": None,
        "position_biased_input": True,
        "type_vocab_size": 2,
        "embedding_size": 16,
        "hidden_act": "relu",
        "pooler_hidden_act": "tanh",
    },
}


def assert_equals_transformers(backend, model, checkpoint, tokenizer):
    import torch

    encoder = Encoder(checkpoint)
    batch = [encoder.whole(Pair(premise=p, hypothesis=h, language="en")) for p, h in TEXTS]
    for texts, reading in zip(TEXTS, backend.read(batch), strict=True):
        encoding = tokenizer.encode(*texts)
        with torch.inference_mode():
            expected = model(
                torch.tensor([encoding.ids]),
                token_type_ids=torch.tensor([encoding.type_ids]),
                output_hidden_states=True,
            )
        states = expected.hidden_states
        np.testing.assert_allclose(reading.logits, expected.logits[0], atol=1e-4)
        np.testing.assert_allclose(reading.first_token, states[-1][0, 0], atol=1e-4)
        np.testing.assert_allclose(reading.mean_pooled, states[3][0].mean(0), atol=1e-4)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_lean_graph_equals_transformers(tiny_model, letter_tokenizer, variant):
    model, folder = tiny_model(**VARIANTS[variant])
    checkpoint = find_checkpoint(str(folder))
    backend = LeanBackend(checkpoint, "fp32", threads=1)
    assert_equals_transformers(backend, model, checkpoint, letter_tokenizer)


def test_padding_changes_nothing_in_the_transformers_back_end(tiny_model, letter_tokenizer):
    model, folder = tiny_model("bert", type_vocab_size=2)
    checkpoint = find_checkpoint(str(folder))
    backend = StockBackend(checkpoint, NeuralSettings())
    assert_equals_transformers(backend, model, checkpoint, letter_tokenizer)
