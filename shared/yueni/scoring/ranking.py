"""Top1 and MRR, for answer validation: each pair offers one answer to a question."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic import Field

from yueni.schema import Model


class Ranking(Model):
    questions: int
    answerable: int = Field(description="Questions that have a right answer among their pairs")
    top1: float = Field(description="The share of questions whose best-ranked answer is right")
    mrr: float = Field(description="The mean of 1 / the rank of a question's first right answer")


@dataclass(slots=True)
class _Answers:
    right: "array[float]" = field(default_factory=lambda: array("d"))
    wrong: "array[float]" = field(default_factory=lambda: array("d"))

    def ranks(self) -> Iterator[tuple[int, float]]:
        """Each rank that the first right answer may have, with its chance.

        Ties are taken in every order, so the order of the file cannot flatter a system.
        """
        if not self.right:
            return
        best = max(self.right)
        above = sum(support > best for support in self.wrong)
        right, wrong = self.right.count(best), self.wrong.count(best)
        unreached = 1.0
        for passed in range(wrong + 1):
            chance = unreached * right / (right + wrong - passed)
            yield above + passed + 1, chance
            unreached -= chance


class RankingTally:
    def __init__(self) -> None:
        self._questions: dict[str, _Answers] = defaultdict(_Answers)
        self._answerable: set[str] = set()

    def add(self, question: str, support: float | None, is_right: bool) -> None:
        """An answer with no `support` could not be judged, and so is not ranked."""
        answers = self._questions[question]
        if is_right:
            self._answerable.add(question)
        if support is not None:
            (answers.right if is_right else answers.wrong).append(support)

    def result(self) -> Ranking | None:
        if not self._questions:
            return None
        top1 = reciprocal = 0.0
        for answers in self._questions.values():
            for rank, chance in answers.ranks():
                top1 += chance * (rank == 1)
                reciprocal += chance / rank
        count = len(self._questions)
        return Ranking(
            questions=count,
            answerable=len(self._answerable),
            top1=top1 / count,
            mrr=reciprocal / count,
        )
