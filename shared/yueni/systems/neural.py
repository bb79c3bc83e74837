"""The language's cross-encoder alone."""

from yueni.plans import ANY_LANGUAGE, ROWS, Step, System

SYSTEMS = [
    System(
        name="neural",
        description="The language's cross-encoder alone",
        scheme="three-way",
        plans={ANY_LANGUAGE: Step("neural.judge", (ROWS,))},
    )
]
