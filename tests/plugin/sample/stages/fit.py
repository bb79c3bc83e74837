from typing import Any

from yueni.systems.trained import Fit


def run(shares: list[float], labels: list[str], *, seed: int, settings: dict[str, Any]) -> Fit:
    return Fit(weights=shares, cross_validated=labels)
