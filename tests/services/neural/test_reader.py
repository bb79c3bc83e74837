"""The reader's graph against the network that trains it, and the trainer itself."""

import random

import numpy as np
import pytest
from safetensors.numpy import save

from yueni_neural.reader.adapters import adapters_path
from yueni_neural.reader.model import ReaderModel, load_reader

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def lesson():
    from training.reader.course import Topic
    from training.reader.lessons import make_lessons
    from training.reader.written import Family

    template = "~~Hello!~~\n# North pier\nA ticket is <<£4=>£11>>. It is <<+>never >>refundable."
    family = Family(("North pier: £4, refundable.", "Island: £11."), "Fares?", template, "")
    topic = Topic([family.twin(lambda _: True)], "en")
    [lesson] = make_lessons(topic, load_reader("en").encoder, random.Random(0))
    return lesson


def test_marks_become_labels_of_lines_and_words(lesson):
    labels = [target.label for target in lesson.targets]
    assert labels == ["no_claim", "harmless", "contradiction", "neutral"]
    marked = [line.text[a:b] for line, _, marks in lesson.targets for a, b, _ in marks]
    assert marked == ["£11", "never "]


def test_training_can_begin_with_the_shipped_adapters(lesson):
    import torch
    from safetensors.torch import load_file

    from training.reader.network import Network
    from training.tuning.layers import Base
    from yueni_neural.checkpoints import find_checkpoint
    from yueni_neural.settings import ENGLISH_MODEL

    shipped = {name: each.float() for name, each in load_file(adapters_path("en")).items()}
    network = Network(Base(find_checkpoint(ENGLISH_MODEL)))
    network.begin_with(shipped)
    network(lesson.layout)  # This moves the means that it centres on.
    torch.testing.assert_close(network.shipped(), shipped)


def test_a_network_learns_and_its_graph_then_equals_it(lesson, tmp_path, monkeypatch):
    import torch

    from training.reader.lessons import losses
    from training.reader.network import Network
    from training.tuning.layers import Base
    from yueni_neural.checkpoints import find_checkpoint
    from yueni_neural.settings import ENGLISH_MODEL

    torch.manual_seed(0)
    network = Network(Base(find_checkpoint(ENGLISH_MODEL)))
    optimizer, history = torch.optim.Adam(network.parameters(), 1e-3), []
    for _ in range(4):
        loss = sum(losses(network(lesson.layout), lesson))
        history.append(loss.item())
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    assert history[-1] < 0.7 * history[0]

    shipped = {name: each.detach().half().numpy() for name, each in network.shipped().items()}
    model = ReaderModel("en", (save(shipped), adapters_path("en").read_bytes()), "fp32", threads=1)
    monkeypatch.setenv("YUENI_CACHE_DIR", str(tmp_path))
    with torch.no_grad():
        expected = network.eval()(lesson.layout).lines
    for line, look in model.look(lesson.layout).items():
        entailed, neutral, contradicted, talk = expected[lesson.layout.lines[line][0].start]
        wanted = [contradicted - neutral, talk - entailed]
        # Training rounds to int8, and this graph does not.
        np.testing.assert_allclose([look.contradicted, look.talk], wanted, atol=0.4)
