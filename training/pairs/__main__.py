"""Fine-tunes a judge on one core. Run it again with the same folder to go on where it stopped.

python -m training.pairs en|ja --data DIR --work DIR --minutes N
"""

import argparse
from collections.abc import Iterator
from functools import partial

import torch
from torch import Tensor

from training.pair_sets import Example, allowed_labels
from training.pairs.course import SHARES, topics
from training.pairs.network import Network
from training.tuning.layers import Base
from training.tuning.loop import Course, Loss, Training, start
from yueni.verdicts import Pair
from yueni_neural.checkpoints import find_checkpoint
from yueni_neural.encoding import Encoder
from yueni_neural.judge.wording import reword
from yueni_neural.settings import default_model

# The share of labels that are taken to be mistaken, so that no one pair is worth much.
_NOISE = 0.02


def loss_of(logits: Tensor, examples: list[Example]) -> Loss:
    """The exits learn half from the labels, and half from what the last layer says."""
    allowed = torch.tensor(allowed_labels(examples))
    *exits, last = logits.log_softmax(2)
    of_labels = -last.masked_fill(~allowed, -torch.inf).logsumexp(1).sum()
    own = last.detach().exp()
    taught = (own + last.detach().masked_fill(~allowed, -torch.inf).softmax(1)) / 2
    of_exits = sum(-(taught * each).sum() for each in exits)
    whole = of_labels - _NOISE * last.mean(1).sum() + of_exits
    return Loss(whole, of_labels.item(), len(examples))


def main() -> None:
    arguments = start(argparse.ArgumentParser(description=__doc__), SHARES)
    language = arguments.model
    checkpoint = find_checkpoint(default_model(language))
    encoder, network = Encoder(checkpoint), Network(Base(checkpoint))

    def teach(examples: list[Example], _: int) -> Iterator[Loss]:
        pairs = (Pair(premise=e[0], hypothesis=e[1], language=language) for e in examples)
        yield loss_of(network([encoder.whole(reword(pair)) for pair in pairs]), examples)

    course = Course(
        SHARES[language],
        partial(topics, arguments.data, language),
        teach,
        learning_rate=8e-4,
        items_per_step=30,
    )
    Training(network, course, arguments.work / language).run(arguments.minutes)


if __name__ == "__main__":
    main()
