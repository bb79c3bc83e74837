"""Shows ablation runs as table 5 of Ofoghi and Yearwood does."""

from collections.abc import Sequence

from yueni_classification.ablation import AblationRun
from yueni_cli.output import console, table


def show_ablation(runs: Sequence[AblationRun], title: str) -> None:
    rows = table("run", *_percentages(runs[0]), title=title)
    full: dict[str, float] = {}
    for run in runs:
        own = _percentages(run)
        if run.without is None:
            full = own
            rows.add_row(run.system, *(f"{value:6.2f}" for value in own.values()))
        else:
            cells = (f"{value:6.2f} {_arrow(value, full[name])}" for name, value in own.items())
            rows.add_row(f"  without {run.without}", *cells)
    console().print(rows)


def _percentages(run: AblationRun) -> dict[str, float]:
    shares: dict[str, float] = {}
    for name, score in (("micro", run.micro), ("topic", run.macro)):
        if score:
            shares |= {f"{name} P": score.precision, f"{name} R": score.recall}
            shares[f"{name} F"] = score.f1
    shares["accuracy"] = run.accuracy
    if not run.macro:
        shares["macro-F1"] = run.macro_f1
    return {name: round(100 * share, 2) for name, share in shares.items()}


def _arrow(value: float, full: float) -> str:
    return "|" if value == full else "↑" if value > full else "↓"
