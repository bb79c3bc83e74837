"""The verdict of `default`: its shipped head, on the neural and the lexical branch."""

from yueni.contracts.heads import Cues, Observation
from yueni.contracts.inference import LOGIT_LABELS
from yueni.stages import Signed, needs
from yueni.verdicts import Judgement
from yueni_classification.default_head import load_heads, shipped_head
from yueni_classification.descriptions import Description
from yueni_classification.judgements import head_judgement


@needs(load_heads)
def run(
    observations: list[Observation], cues: list[Cues], *, language: str, explain: bool
) -> list[Judgement]:
    head, digest = shipped_head(language)
    if observations[0].model != head.model:
        bare = (
            head_judgement(each.inferences[0].probabilities, each, {}, explain=explain)
            for each in observations
        )
        return Signed(bare, head="none")
    rows = list(map(Description.of, observations, cues))
    probabilities, shares = head.estimate(rows)
    judgements = (
        head_judgement(
            dict(zip(LOGIT_LABELS, estimates, strict=True)),
            observation,
            {name: row.cues[name] for name in head.cues}
            | ({"specialist_share": share} if head.specialist else {}),
            explain=explain,
        )
        for observation, row, estimates, share in zip(
            observations, rows, probabilities.tolist(), shares.tolist(), strict=True
        )
    )
    return Signed(judgements, head=digest)
