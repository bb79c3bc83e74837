"""The checker, as adapted to a user's labelled answers."""

from yueni.plans import Step, System
from yueni.systems.documents import DOCUMENT_PLANS, READ_CLAIMS
from yueni.systems.trained import TrainedSystem

# What stands for it as a trained system's `recipe`.
CHECKER = "check"


def trained_checker(name: str, trained: TrainedSystem) -> System:
    """In other languages than its own it is `default`, since their readers err in other ways."""
    plan = Step("classification.rescale", (READ_CLAIMS,), weights=trained.packed_weights)
    return System(
        name,
        f"The checker, adapted to {trained.report.pairs:,} answers",
        "three-way",
        document_plans=DOCUMENT_PLANS,
        claims_plans={trained.language: plan},
    )
