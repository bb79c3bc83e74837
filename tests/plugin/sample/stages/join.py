from yueni.labels import most_probable
from yueni.verdicts import Judgement


def run(forward: list[float], backward: list[float]) -> list[Judgement]:
    tables = [
        {
            "entailment": ahead,
            "neutral": (1 - ahead) * (1 - back),
            "contradiction": (1 - ahead) * back,
        }
        for ahead, back in zip(forward, backward, strict=True)
    ]
    return [Judgement(label=most_probable(table), probabilities=table) for table in tables]
