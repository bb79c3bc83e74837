"""Judges a sentence together with those before it, and credits it only for what it adds."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from yueni import limits
from yueni.contracts.judging import InputPair, JudgeOptions
from yueni.labels import ENTAILMENT
from yueni.text.scripts import HIRAGANA
from yueni.verdicts import Unjudged, Verdict

if TYPE_CHECKING:
    from yueni.engine import Engine

LONGEST_CONTEXT = 3

# By premise and hypothesis.
Verdicts = dict[tuple[str, str], Verdict | Unjudged]

_REFERS_BACK = re.compile(
    # A pronoun among the first four words, or an opening demonstrative.
    r"\W*(?:\w+\W+){0,3}(?:[Hh](?:e|im|is|er)|[Ss]he|[Ii]ts?|[Tt]he(?:y|m|ir))\b"
    r"|\W*(?:This|That|These|Those|Both|Such|The (?:latter|former))\b"
    r"|.{0,12}?(?:彼|[そこ][のれこ]|同[氏社市国校店大])"
    # Japanese leaves out a subject that is already known.
    rf"|(?=[^はがも]*$)[^{HIRAGANA}]*[{HIRAGANA}]"
)


class Passage(NamedTuple):
    """A sentence that may entail a hypothesis, and the text that leads up to it, if that counts."""

    hypothesis: str
    sentence: str
    context: str = ""

    @classmethod
    def at(cls, hypothesis: str, sentences: Sequence[str], index: int, context: int) -> "Passage":
        return cls(hypothesis, sentences[index], " ".join(sentences[index - context : index]))

    @property
    def whole(self) -> str:
        return f"{self.context} {self.sentence}" if self.context else self.sentence

    @property
    def stands_alone(self) -> bool:
        return not (self.context and refers_back(self.sentence))


class PassageVerdict(NamedTuple):
    # The verdict that settled it.
    verdict: Verdict | Unjudged
    in_context: bool


def refers_back(sentence: str) -> bool:
    return _REFERS_BACK.match(sentence) is not None


def context_length(sentences: Sequence[str], index: int) -> int:
    """How many sentences lie between this one and the last one that stands alone, included."""
    length = 0
    while length < min(index, LONGEST_CONTEXT) and refers_back(sentences[index - length]):
        length += 1
    return length


def entails(verdict: Verdict | Unjudged) -> bool:
    return isinstance(verdict, Verdict) and verdict.label == ENTAILMENT


def judge_passages(
    engine: "Engine", passages: Sequence[Passage], options: JudgeOptions
) -> list[PassageVerdict]:
    known: Verdicts = {}
    batch_pairs = max(limits.BATCH_PAIRS, engine.catalog.find(options.system).chunk_pairs)

    def judge(wanted: Iterable[tuple[str, str]]) -> None:
        texts = [pair for pair in dict.fromkeys(wanted) if pair not in known]
        for start in range(0, len(texts), batch_pairs):
            batch = texts[start : start + batch_pairs]
            pairs = [InputPair(premise=pair[0], hypothesis=pair[1]) for pair in batch]
            known.update(zip(batch, engine.judge(pairs, options), strict=True))

    judge(
        [(each.whole, each.hypothesis) for each in passages]
        + [(each.sentence, each.hypothesis) for each in passages if each.stands_alone]
    )
    judge(
        (part, each.hypothesis)
        for each in passages
        if each.context and entails(known[each.whole, each.hypothesis])
        for part in (each.sentence, each.context)
    )
    return [_settle(passage, known) for passage in passages]


def _settle(passage: Passage, known: Verdicts) -> PassageVerdict:
    whole = known[passage.whole, passage.hypothesis]
    if not (passage.stands_alone or entails(whole)):
        return PassageVerdict(whole, in_context=True)
    alone = known[passage.sentence, passage.hypothesis]
    if entails(alone) or not passage.context:
        return PassageVerdict(alone, in_context=False)
    if isinstance(whole, Unjudged):
        return PassageVerdict(whole, in_context=True)
    if entails(whole):
        context = known[passage.context, passage.hypothesis]
        if isinstance(context, Unjudged):
            return PassageVerdict(context, in_context=True)
        if not _does_the_entailing(context, whole):
            return PassageVerdict(whole, in_context=True)
    return PassageVerdict(alone, in_context=False)


def _does_the_entailing(context: Verdict, whole: Verdict) -> bool:
    # A context that nearly entails can be tipped over by any sentence at all.
    nearly = context.probabilities is not None and context.support > whole.support / 2
    return entails(context) or nearly
