"""What the judge is given, and that serving it agrees with training it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from training.pair_sets import model_labelled
from yueni.verdicts import Pair
from yueni_neural.judge.heads import EXITS
from yueni_neural.judge.model import load_judge
from yueni_neural.judge.wording import reword


def worded(premise, hypothesis):
    language = "en" if premise.isascii() else "ja"
    pair = reword(Pair(premise=premise, hypothesis=hypothesis, language=language))
    return pair.premise, pair.hypothesis


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        (("It weighs 1.5 kg.", "It is 1,500 g."), ("It weighs 1.5 kg.", "It is 1.5 kg.")),
        (("令和6年に開いた", "2024年に開いた"), ("令和6年に開いた", "令和6年に開いた")),
        (("令和6年に開いた", "2020年より後だ"), ("令和6年(2024年)に開いた", "2020年より後だ")),
        (("令和6年度の予算", "2020年の予算"), ("令和6年度(2024年度)の予算", "2020年の予算")),
        (("3日間かかった", "50時間以上だ"), ("3日間(72時間)かかった", "50時間以上だ")),
        (("At 3 pm.", "After 11 am."), ("At 3 pm(15:00).", "After 11 am.")),
    ],
)
def test_values_are_made_comparable(pair, expected):
    assert worded(*pair) == expected


@pytest.mark.parametrize(
    "pair",
    [
        ("It took 2 hours.", "It took 3 hours."),
        ("It took 2 hours.", "It weighs 3 kg."),
        ("It took 2 weeks.", "It rang for 5 seconds."),
        ("It took 0 hours.", "It took 5 minutes."),
        ("令和6年に開いた", "令和3年より後だ"),
        ("15日に始まった", "2時間続いた"),
        ("3日に会った", "72時間会った"),
        ("3分の1が終えた", "20秒で終えた"),
        ("1時間30分かかる", "90分かかる"),
        ("2時間半かかる", "120分かかる"),
        ("It took 1 hour and 30 minutes.", "It took 60 minutes."),
        ("It takes 2-3 hours.", "It takes 100 minutes."),
        ("It goes 60 km/h.", "It goes 500 m."),
        ("It weighs 3 kg.", "It has 5G."),
    ],
)
def test_other_pairs_are_left_as_they_are(pair):
    assert worded(*pair) == pair


PARTS = [
    "0",
    "3",
    "1.5",
    "90",
    "令和",
    "年",
    "時",
    "分",
    " pm",
    " hours",
    " kg",
    " g",
    "万",
    " ",
    ":",
]
TEXTS = st.lists(st.sampled_from(PARTS), min_size=1, max_size=8).map("".join)


@given(TEXTS, TEXTS)
def test_a_premise_only_gains_glosses(premise, hypothesis):
    first, *others = worded(premise, hypothesis)[0].split("(")
    assert first + "".join(each.partition(")")[2] for each in others) == premise


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ja"])
def test_some_pairs_leave_early_with_the_last_layers_label(language):
    judge = load_judge(language)
    examples = model_labelled(language)[::7][:48]
    pairs = [Pair(premise=e.premise, hypothesis=e.hypothesis, language=language) for e in examples]
    batch = list(map(judge.encoder.whole, pairs))
    early, whole = (judge.climb(batch, False, early=each) for each in (True, False))
    assert min(map(len, early)) <= len(EXITS)
    assert {len(each) for each in whole} == {len(EXITS) + 1}
    assert [each[-1].argmax() for each in early] == [each[-1].argmax() for each in whole]


@pytest.mark.slow
def test_the_graph_gives_what_training_saw():
    import torch
    from safetensors.torch import save

    from training.pairs.network import Network
    from training.tuning.layers import Base
    from yueni_neural.checkpoints import chosen_checkpoint
    from yueni_neural.judge.model import Judge, Scales

    torch.manual_seed(0)
    examples = model_labelled("en")[:3]
    pairs = [Pair(premise=e.premise, hypothesis=e.hypothesis, language="en") for e in examples]
    batch = list(map(load_judge("en").encoder.whole, pairs))
    network = Network(Base(chosen_checkpoint("en"))).requires_grad_(False)
    network(batch)
    for name, weight in network.eval().named_parameters():
        if name.endswith(("up", "outer")):
            weight.normal_(0, 0.01 if name.endswith("up") else 0.1)
    adapters = save({name: each.half() for name, each in network.shipped().items()})
    judge = Judge("en", adapters, Scales(sharpness=[1] * (len(EXITS) + 1), sure=[]))
    served = np.array(judge.climb(batch, False, early=False)).transpose(1, 0, 2)
    np.testing.assert_allclose(softmax(served, 2), network(batch).softmax(2), atol=0.1)
