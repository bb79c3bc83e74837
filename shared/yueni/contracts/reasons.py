"""A verdict's reason in plain words, which `explain` gives as `explanation.reason`."""

from collections.abc import Sequence

from yueni.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, coarsen
from yueni.schema import Model
from yueni.verdicts import Judgement, Span

_MOST_QUOTES = 3


class Fault(Span):
    """Words of the hypothesis that are unsupported (`neutral`) or contradicted."""

    label: str


class Reason(Model):
    sentence: str
    hypothesis: list[Fault]
    # The words that the faults meet or, in an entailment, those that the hypothesis rewords.
    premise: list[Span]

    @classmethod
    def of_support(cls, reworded: Sequence[Span] = (), premise: Sequence[Span] = ()) -> "Reason":
        how = f", with {_quoted(premise)} for {_quoted(reworded)}" if premise else ""
        sentence = f"The premise supports the hypothesis{how}."
        return cls(sentence=sentence, hypothesis=[], premise=list(premise))

    @classmethod
    def of_faults(cls, label: str, faults: Sequence[Fault], premise: Sequence[Span]) -> "Reason":
        """The sentence quotes the faults that have this label."""
        ours, theirs = _quoted([each for each in faults if each.label == label]), _quoted(premise)
        if label == CONTRADICTION and theirs:
            sentence = f"The hypothesis says {ours}, but the premise says {theirs}."
        elif label == CONTRADICTION:
            sentence = f"The premise contradicts {ours or 'the hypothesis'}."
        elif theirs:
            sentence = f"The premise says {theirs}, which does not establish {ours}."
        else:
            sentence = f"The premise does not establish {ours or 'the hypothesis'}."
        return cls(sentence=sentence, hypothesis=list(faults), premise=list(premise))

    def added_to(self, judgement: Judgement) -> Judgement:
        """It comes first in the explanation, in the place of any earlier reason."""
        others = {k: v for k, v in (judgement.explanation or {}).items() if k != "reason"}
        return judgement.model_copy(update={"explanation": {"reason": self.model_dump(), **others}})


def relabelled(judgement: Judgement, label: str) -> Judgement:
    """With another label, as a threshold or a scheme gives it, and a reason that agrees."""
    changed = judgement.model_copy(update={"label": label})
    given = (judgement.explanation or {}).get("reason")
    before, after = (coarsen(each, "three-way") for each in (judgement.label, label))
    if given is None or before == after:
        return changed
    if after == ENTAILMENT:
        return Reason.of_support().added_to(changed)
    if before == ENTAILMENT:
        return Reason.of_faults(_fault_label(after), [], []).added_to(changed)
    if after not in (NEUTRAL, CONTRADICTION):  # Either kind of fault is a reason for no entailment.
        return changed
    reason = Reason.model_validate(given)
    faults = [each.model_copy(update={"label": after}) for each in reason.hypothesis]
    return Reason.of_faults(after, faults, reason.premise).added_to(changed)


def _fault_label(label: str) -> str:
    return CONTRADICTION if label == CONTRADICTION else NEUTRAL


def _quoted(spans: Sequence[Span]) -> str:
    quotes = list(dict.fromkeys(f"“{' '.join(span.text.split())}”" for span in spans))
    if len(quotes) > _MOST_QUOTES:
        quotes[_MOST_QUOTES:] = ["more"]
    return " and ".join(filter(None, (", ".join(quotes[:-1]), *quotes[-1:])))
