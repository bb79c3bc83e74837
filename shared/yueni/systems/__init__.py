"""The built-in systems. Each module offers `SYSTEMS` and, if it can train, `RECIPES`."""

from pathlib import Path


def shipped_weights(name: str) -> Path:
    return Path(__file__).with_name("weights") / f"{name}.json"
