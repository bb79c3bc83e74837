"""Fine-tunes a reader on one core. Run it again with the same folder to go on where it stopped.

python -m training.reader en|multilingual[-limits] --data DIR --work DIR --minutes N [--afresh]
"""

import argparse
import random
from collections.abc import Iterator

from safetensors.torch import load_file, save_file

from training.reader.course import SHARES, Topic, topics
from training.reader.lessons import losses, make_lessons
from training.reader.network import Network
from training.tuning.layers import Base
from training.tuning.loop import Course, Loss, Training, start
from yueni_neural.checkpoints import find_checkpoint
from yueni_neural.encoding import Encoder
from yueni_neural.reader.adapters import LIMITS, adapters_path
from yueni_neural.reader.model import BASE_MODELS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--afresh", action="store_true", help="not from the shipped adapters")
    arguments = start(parser, SHARES)
    reader = arguments.model.removesuffix(LIMITS)
    checkpoint = find_checkpoint(BASE_MODELS[reader])
    encoder, network = Encoder(checkpoint), Network(Base(checkpoint))
    shipped = load_file(adapters_path(reader))
    if not arguments.afresh:
        network.begin_with({name: each.float() for name, each in shipped.items()})

    def teach(topic: Topic, seed: int) -> Iterator[Loss]:
        for lesson in make_lessons(topic, encoder, random.Random(seed)):
            of_lines, of_words = losses(network(lesson.layout), lesson)
            yield Loss(of_lines + of_words, of_lines.item(), len(lesson.targets))

    course = Course(
        SHARES[arguments.model],
        lambda name: topics(arguments.data, name, random.Random(name)),
        teach,
        learning_rate=1.1e-3 if arguments.afresh else 6e-4,
        items_per_step=20,
    )
    Training(network, course, arguments.work / arguments.model).run(arguments.minutes)
    if not arguments.afresh and arguments.model == reader:
        # Halfway back to the start keeps what was learned and undoes most of what was forgotten.
        result = arguments.work / f"{arguments.model}.safetensors"
        trained = load_file(result)
        save_file({name: (each + shipped[name]) / 2 for name, each in trained.items()}, result)


if __name__ == "__main__":
    main()
