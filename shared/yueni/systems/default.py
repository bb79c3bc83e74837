"""The most accurate general system for each language."""

from yueni.plans import ANY_LANGUAGE, ROWS, Step, System
from yueni.systems.documents import DOCUMENT_PLANS

SYSTEMS = [
    System(
        name="default",
        description="The most accurate general combination for the pair's language",
        scheme="three-way",
        plans={ANY_LANGUAGE: Step("neural.judge", (ROWS,))},
        document_plans=DOCUMENT_PLANS,
    )
]
