"""Turns any number of pairs or answers into batches that one request can carry."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from yueni import check, limits
from yueni.check.batches import InputAnswer
from yueni.client.documents import listed
from yueni.contracts.judging import InputPair
from yueni.schema import build

# Small enough for the slowest system to answer one request well within its time limit.
_PAIRS, _ANSWERS, _CHARACTERS = 500, 32, 200_000

AnyPair = tuple[str, str] | Mapping[str, Any] | InputPair
AnyAnswer = tuple[object, str] | tuple[object, str, str | None] | Mapping[str, Any] | InputAnswer
Item = TypeVar("Item", InputPair, InputAnswer)


def pair_batches(pairs: Iterable[AnyPair]) -> Iterator[list[InputPair]]:
    built = (
        build(InputPair, _named(given, ("premise", "hypothesis")), f"Pair {number}: ")
        for number, given in enumerate(pairs, 1)
    )
    return _batches(built, _PAIRS, lambda pair: len(pair.premise) + len(pair.hypothesis))


def answer_batches(answers: Iterable[AnyAnswer]) -> Iterator[list[InputAnswer]]:
    built = (_answer(given, number) for number, given in enumerate(answers, 1))
    return _batches(built, _ANSWERS, _answer_size)


def _answer(given: AnyAnswer, number: int) -> InputAnswer:
    fields = _named(given, ("documents", "answer", "question"))
    if isinstance(fields, Mapping) and "documents" in fields:
        documents = listed(fields["documents"], check.MOST_DOCUMENTS, limits.PREMISE_CHARACTERS)
        fields = {**fields, "documents": documents}
    return build(InputAnswer, fields, f"Answer {number}: ")


def _answer_size(answer: InputAnswer) -> int:
    return len(answer.answer) + sum(len(document.text) for document in answer.documents)


def _named(given: object, names: Sequence[str]) -> object:
    if isinstance(given, tuple | list) and 2 <= len(given) <= len(names):
        return dict(zip(names, given, strict=False))
    return given


def _batches(items: Iterable[Item], most: int, size: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    characters = 0
    for number, item in enumerate(items, 1):
        if batch and (len(batch) == most or characters + size(item) > _CHARACTERS):
            yield batch
            batch, characters = [], 0
        batch.append(item.model_copy(update={"id": str(number)}) if item.id is None else item)
        characters += size(item)
    if batch:
        yield batch
