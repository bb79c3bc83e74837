"""Tells the full install from `yueni-client`, which lacks the services and their libraries."""

from importlib.util import find_spec

from yueni.errors import InvalidInput


def require_full_install(purpose: str) -> None:
    if find_spec("yueni_neural") is None:
        raise InvalidInput(
            "needs_full_install",
            f"{purpose} needs all of Yueni, and this is only yueni-client. "
            "Run `pip install .` in the project's folder.",
        )
