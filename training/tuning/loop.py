"""Trains for some minutes of one core, shared among data sets, and resumes where it stopped."""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

Topic = TypeVar("Topic")

_WARM_UP_STEPS = 30
_STEPS_PER_SAVE = 20


class Loss(NamedTuple):
    """Summed over some items."""

    whole: Tensor
    # The part that is due to their labels, which is shown as training goes.
    of_labels: float
    items: int


class Course(NamedTuple, Generic[Topic]):
    # By set: its share of the time, and what it teaches, without end and always in one order.
    shares: Mapping[str, float]
    topics: Callable[[str], Iterator[Topic]]
    # Is also given how many topics of the set have been taught, as a seed.
    teach: Callable[[Topic, int], Iterable[Loss]]
    learning_rate: float
    items_per_step: int


class Training:
    def __init__(self, network: nn.Module, course: Course, path: Path) -> None:
        """Progress is kept at `path`, with one suffix, and the weights to ship with another."""
        self._network, self._course = network, course
        self._state, self._result = path.with_suffix(".pt"), path.with_suffix(".safetensors")
        weights = dict(network.named_parameters())
        # An adapter's first matrix starts at full size, so it needs less change than its second.
        slow = [weights.pop(name) for name in list(weights) if name.endswith("down")]
        groups = [{"params": slow, "pace": 0.4}, {"params": list(weights.values()), "pace": 1.0}]
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
        self._steps = 0
        # By set: the CPU's seconds, and the topics taught.
        self._seconds: dict[str, float] = dict.fromkeys(course.shares, 0.0)
        self._taught: Counter[str] = Counter()
        self._losses: dict[str, list[float]] = defaultdict(list)
        if self._state.exists():
            self._resume()
        # Shares count from here, so that they can be changed between two runs.
        self._before = dict(self._seconds)
        self._topics = {name: course.topics(name) for name in course.shares}
        for name, stream in self._topics.items():
            for _ in range(self._taught[name]):
                next(stream)

    def run(self, minutes: float) -> None:
        while (left := 1 - sum(self._seconds.values()) / (60 * minutes)) > 0:
            items = topics = 0
            while items < self._course.items_per_step or topics < 3:
                items += self._teach(min(self._course.shares, key=self._progress))
                topics += 1
            self._steps += 1
            rate = self._course.learning_rate * min(1, self._steps / _WARM_UP_STEPS, left / 0.8)
            for group in self._optimizer.param_groups:
                group["lr"] = rate * group["pace"]
            nn.utils.clip_grad_norm_(self._network.parameters(), 3.0)
            self._optimizer.step()
            self._optimizer.zero_grad()
            if self._steps % _STEPS_PER_SAVE == 0:
                self._save(1 - left)
        self._save(1)

    def _progress(self, name: str) -> float:
        return (self._seconds[name] - self._before[name]) / self._course.shares[name]

    def _teach(self, name: str) -> int:
        start, items = time.process_time(), 0
        self._taught[name] += 1
        for loss in self._course.teach(next(self._topics[name]), self._taught[name]):
            (loss.whole / self._course.items_per_step).backward()
            self._losses[name] += [loss.of_labels / loss.items] * loss.items
            items += loss.items
        self._seconds[name] += time.process_time() - start
        return items

    def _save(self, done: float) -> None:
        means = " ".join(f"{name} {fmean(each):.2f}" for name, each in sorted(self._losses.items()))
        print(f"{done:.0%}, step {self._steps}, {self._taught.total()} topics: {means}", flush=True)
        self._losses.clear()
        progress = self._steps, self._seconds, dict(self._taught)
        partial = self._state.with_suffix(".partial")
        torch.save((self._network.state_dict(), self._optimizer.state_dict(), progress), partial)
        partial.replace(self._state)
        shipped = self._network.shipped().items()
        save_file({name: value.detach().half() for name, value in shipped}, self._result)

    def _resume(self) -> None:
        weights, optimizer, (self._steps, seconds, taught) = torch.load(self._state)
        self._network.load_state_dict(weights)
        self._optimizer.load_state_dict(optimizer)
        self._seconds |= seconds
        self._taught.update(taught)


def start(parser: argparse.ArgumentParser, models: Iterable[str]) -> argparse.Namespace:
    """Read the command line, and set PyTorch up."""
    parser.add_argument("model", choices=list(models))
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True, help="where progress is kept")
    parser.add_argument("--minutes", type=float, required=True, help="of CPU time, in all")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    return arguments
