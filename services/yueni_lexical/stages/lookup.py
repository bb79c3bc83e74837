"""A label from the training pairs with the same percentages."""

from yueni.contracts.measures import Measures
from yueni.verdicts import Judgement
from yueni_lexical.lookup import LookupTable, judge


def run(rows: list[Measures], *, weights: LookupTable, explain: bool) -> list[Judgement]:
    return [judge(row, weights, explain=explain) for row in rows]
