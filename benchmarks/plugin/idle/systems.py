"""`default`, with its model replaced."""

from dataclasses import replace

from yueni.plans import ANY_LANGUAGE, ROWS, Step
from yueni.systems.default import SYSTEMS as GENERAL

_DEFAULT = next(system for system in GENERAL if system.name == "default")

SYSTEMS = [
    replace(
        _DEFAULT,
        name=name,
        plans={ANY_LANGUAGE: Step("idle.decide", (ROWS,), options)},
        document_plans={},
    )
    for name, options in (("idle", {}), ("sleepy", {"seconds_a_pair": 0.003}))
]
