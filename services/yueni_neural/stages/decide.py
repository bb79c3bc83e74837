"""The verdict of `default`: the fine-tuned judge's, or that of a user's own model, bare."""

from yueni.stages import Signed, needs
from yueni.verdicts import Judgement, Pair, Problem
from yueni_neural.judge.model import load_judge
from yueni_neural.judgements import to_judgements
from yueni_neural.models import infer, load_judges


@needs(load_judges)
def run(
    pairs: list[Pair], *, early_exits: bool = True, explain: bool = False, urgent: bool = True
) -> list[Judgement | Problem]:
    judge = load_judge(pairs[0].language)
    if judge is None:
        bare = infer(pairs, urgent=urgent)
        inferences = Signed(bare, **bare.fields, judge="none")
    else:
        found = judge.infer(pairs, early=early_exits, urgent=urgent)
        inferences = Signed(
            found, model=judge.identity, precision=judge.precision, judge=judge.digest
        )
    return to_judgements(pairs, inferences, explain=explain, urgent=urgent)
