"""What passes between the services when the checker is adapted to a user's labels."""

from pydantic import JsonValue

from yueni.contracts.readings import Findings
from yueni.schema import Model


class CheckerFit(Model):
    weights: JsonValue
    # For each answer, the findings as rescaled by a fit that did not see it.
    cross_validated: list[Findings]
