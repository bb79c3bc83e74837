import os
import signal
import time
from pathlib import Path

from yueni.errors import Unavailable
from yueni.stages import stop_if_abandoned
from yueni.verdicts import Pair, Problem


def run(pairs: list[Pair]) -> list[tuple[list[str], list[str]] | Problem]:
    if log := os.environ.get("SAMPLE_LOG"):
        with Path(log).open("a") as file:
            file.writelines(f"{pair.premise}\n" for pair in pairs)
    return [_words(pair) for pair in pairs]


def _words(pair):
    words = pair.premise.split()
    if "CRASH" in words:
        os.kill(os.getpid(), signal.SIGKILL)
    if "RAISE" in words:
        raise ValueError(pair.premise)
    if "HANG" in words:
        time.sleep(3600)
    while "HOLD" in words and not Path(f"{os.environ['SAMPLE_LOG']}.release").exists():
        stop_if_abandoned()
        time.sleep(0.02)
    if "VENDOR" in words and not Path(f"{os.environ['SAMPLE_LOG']}.vendor").exists():
        raise Unavailable("vendor_down", "The vendor is down.")
    if "REFUSE" in words:
        return Problem(code="refused", message="This pair is refused.")
    time.sleep(0.04 * words.count("SLOW"))
    return words, pair.hypothesis.split()
