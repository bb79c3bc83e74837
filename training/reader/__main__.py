"""Fine-tunes a reader on one core. Run it again with the same folder to go on where it stopped.

python -m training.reader en|multilingual --data DIR --work DIR --minutes N
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

import torch
from safetensors.numpy import save_file

from training.reader.course import SHARES, topics
from training.reader.lessons import losses, make_lessons
from training.reader.network import Network
from yueni_neural.checkpoints import find_checkpoint
from yueni_neural.encoding import Encoder
from yueni_neural.reader.model import BASE_MODELS

LEARNING_RATE = 1.1e-3
WARM_UP_STEPS = 30
LINES_PER_STEP = 20
STEPS_PER_SAVE = 20


class Training:
    def __init__(self, reader: str, data: Path, work: Path) -> None:
        torch.manual_seed(0)
        checkpoint = find_checkpoint(BASE_MODELS[reader])
        self._encoder, self._network = Encoder(checkpoint), Network(checkpoint)
        self._shares = SHARES[reader]
        self._state, self._result = work / f"{reader}.pt", work / f"{reader}.safetensors"
        weights = dict(self._network.named_parameters())
        # An adapter's first matrix starts at full size, so it needs less change than its second.
        slow = [weights.pop(name) for name in list(weights) if name.endswith("down")]
        groups = [{"params": slow, "pace": 0.4}, {"params": list(weights.values()), "pace": 1.0}]
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
        self._steps = 0
        # By set: the CPU's seconds, and the topics taught.
        self._seconds: dict[str, float] = dict.fromkeys(self._shares, 0.0)
        self._taught: Counter[str] = Counter()
        self._losses: dict[str, list[float]] = defaultdict(list)
        if self._state.exists():
            self._resume()
        self._topics = {name: topics(data, name, random.Random(name)) for name in self._shares}
        for name in self._taught.elements():
            next(self._topics[name])

    def run(self, seconds: float) -> None:
        while (left := 1 - sum(self._seconds.values()) / seconds) > 0:
            lines = lessons = 0
            while lines < LINES_PER_STEP or lessons < 3:
                lines += self._teach(min(self._shares, key=self._progress))
                lessons += 1
            self._steps += 1
            rate = LEARNING_RATE * min(1, self._steps / WARM_UP_STEPS, left / 0.8)
            for group in self._optimizer.param_groups:
                group["lr"] = rate * group["pace"]
            torch.nn.utils.clip_grad_norm_(self._network.parameters(), 3.0)
            self._optimizer.step()
            self._optimizer.zero_grad()
            if self._steps % STEPS_PER_SAVE == 0:
                self._save(1 - left)
        self._save(1)

    def _progress(self, name: str) -> float:
        return self._seconds[name] / self._shares[name]

    def _teach(self, name: str) -> int:
        start = time.process_time()
        self._taught[name] += 1
        chance = random.Random(self._taught[name])
        count = 0
        for lesson in make_lessons(next(self._topics[name]), self._encoder, chance):
            of_lines, of_words = losses(self._network(lesson.layout), lesson)
            ((of_lines + of_words) / LINES_PER_STEP).backward()
            self._losses[name] += [of_lines.item() / len(lesson.targets)] * len(lesson.targets)
            count += len(lesson.targets)
        self._seconds[name] += time.process_time() - start
        return count

    def _save(self, done: float) -> None:
        means = " ".join(f"{name} {fmean(each):.2f}" for name, each in sorted(self._losses.items()))
        print(f"{done:.0%}, step {self._steps}, {self._taught.total()} topics: {means}", flush=True)
        self._losses.clear()
        progress = self._steps, self._seconds, dict(self._taught)
        partial = self._state.with_suffix(".partial")
        torch.save((self._network.state_dict(), self._optimizer.state_dict(), progress), partial)
        partial.replace(self._state)
        save_file(self._network.shipped(), self._result)

    def _resume(self) -> None:
        weights, optimizer, (self._steps, seconds, taught) = torch.load(self._state)
        self._network.load_state_dict(weights)
        self._optimizer.load_state_dict(optimizer)
        self._seconds |= seconds
        self._taught.update(taught)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader", choices=BASE_MODELS)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True, help="where progress is kept")
    parser.add_argument("--minutes", type=float, required=True, help="of CPU time, in all")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    arguments.work.mkdir(parents=True, exist_ok=True)
    Training(arguments.reader, arguments.data, arguments.work).run(60 * arguments.minutes)


if __name__ == "__main__":
    main()
