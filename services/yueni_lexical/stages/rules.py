"""A label from measures and their thresholds."""

from yueni.contracts.measures import Measures, Rules
from yueni.stages import Signed
from yueni.verdicts import Judgement
from yueni_lexical.rules import judge


def run(rows: list[Measures], *, weights: Rules, explain: bool) -> list[Judgement]:
    thresholds = ",".join(f"{name}>={value}" for name, value in weights.thresholds.items())
    judgements = (judge(row, weights, explain=explain) for row in rows)
    return Signed(judgements, rules=f"{weights.agreement}({thresholds})")
