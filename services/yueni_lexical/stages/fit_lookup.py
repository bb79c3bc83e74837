"""Builds the table of `rite-mc` or `rite-exam`."""

from functools import partial

from yueni.contracts.measures import ExamSettings, LookupSettings, Measures
from yueni.systems.trained import Fit
from yueni_lexical.folds import fit_and_validate
from yueni_lexical.lookup import fit_table, judge


def run(
    rows: list[Measures], labels: list[str], *, seed: int, settings: LookupSettings | ExamSettings
) -> Fit:
    fit = partial(fit_table, settings=settings)
    return fit_and_validate(rows, labels, seed, fit, lambda row, table: judge(row, table).label)
