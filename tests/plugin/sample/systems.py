from yueni.plans import ANY_LANGUAGE, ROWS, Step, System

WORDS = Step("sample.words", (ROWS,))
FORWARD = Step("sample.share", (WORDS,), {"backwards": False})
BACKWARD = Step("sample.share", (WORDS,), {"backwards": True})
JOIN = Step("sample.join", (FORWARD, BACKWARD))

SYSTEMS = [
    System("sample", "Two branches and a join", "three-way", {ANY_LANGUAGE: JOIN}, chunk_pairs=10)
]
