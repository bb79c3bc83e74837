from yueni.plans import ANY_LANGUAGE, ROWS, Step, System
from yueni.schema import Request
from yueni.systems.trained import Recipe

WORDS = Step("sample.words", (ROWS,))
FORWARD = Step("sample.share", (WORDS,), {"backwards": False})
BACKWARD = Step("sample.share", (WORDS,), {"backwards": True})
JOIN = Step("sample.join", (FORWARD, BACKWARD))

SYSTEMS = [
    System("sample", "Two branches and a join", "three-way", {ANY_LANGUAGE: JOIN}, chunk_pairs=10)
]
RECIPES = [
    Recipe(
        name="sample",
        description="Keeps its features as its weights",
        settings=Request,
        features=lambda settings, language, scheme: FORWARD,
        fit="sample.fit",
        judge=lambda settings, features, weights: JOIN,
        chunk_pairs=10,
    )
]
