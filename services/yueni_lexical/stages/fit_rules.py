"""Fits the thresholds of a rule system."""

from functools import partial

from yueni.contracts.measures import EnglishRuleSettings, Measures, NgramRuleSettings
from yueni.systems.trained import Fit
from yueni_lexical.folds import fit_and_validate
from yueni_lexical.rules import judge
from yueni_lexical.thresholds import fit_rules


def run(
    rows: list[Measures],
    labels: list[str],
    *,
    seed: int,
    settings: EnglishRuleSettings | NgramRuleSettings,
) -> Fit:
    fit = partial(fit_rules, settings=settings)
    return fit_and_validate(rows, labels, seed, fit, lambda row, rules: judge(row, rules).label)
