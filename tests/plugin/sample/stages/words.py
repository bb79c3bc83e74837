import os
import signal
import time

from yueni.verdicts import Pair, Problem


def run(pairs: list[Pair]) -> list[tuple[list[str], list[str]] | Problem]:
    if log := os.environ.get("SAMPLE_LOG"):
        with open(log, "a") as file:  # noqa: PTH123
            file.writelines(f"{pair.premise}\n" for pair in pairs)
    return [_words(pair) for pair in pairs]


def _words(pair):
    words = pair.premise.split()
    if "CRASH" in words:
        os.kill(os.getpid(), signal.SIGKILL)
    if "RAISE" in words:
        raise ValueError(pair.premise)
    if "REFUSE" in words:
        return Problem(code="refused", message="This pair is refused.")
    time.sleep(0.04 * words.count("SLOW"))
    return words, pair.hypothesis.split()
