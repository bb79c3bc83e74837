"""Fits the two members of `rite-vote`, each on its own, as the paper does."""

from yueni.contracts.measures import EnglishRuleSettings, Measures, NgramRuleSettings, VoteRules
from yueni.labels import ENTAILMENT
from yueni.schema import Request
from yueni.systems.trained import Fit
from yueni_lexical.folds import fit_and_validate
from yueni_lexical.rules import judge
from yueni_lexical.thresholds import fit_rules

Row = tuple[Measures, Measures]


def run(rows: list[Row], labels: list[str], *, seed: int, settings: Request) -> Fit:
    return fit_and_validate(rows, labels, seed, _fit, _predict)


def _fit(rows: list[Row], labels: list[str]) -> VoteRules:
    return VoteRules(
        translated=fit_rules([row[0] for row in rows], labels, EnglishRuleSettings()),
        ngram=fit_rules([row[1] for row in rows], labels, NgramRuleSettings()),
    )


def _predict(row: Row, rules: VoteRules) -> str:
    first = judge(row[0], rules.translated).label
    return judge(row[1], rules.ngram).label if first == ENTAILMENT else first
