import random
import threading
import time

from yueni.labels import most_probable, three_way
from yueni.stages import Signed
from yueni.verdicts import Judgement, Pair

_MODEL = threading.Lock()


def run(pairs: list[Pair], *, seconds_a_pair: float = 0) -> list[Judgement]:
    if seconds_a_pair:
        # Like a model that has all the cores, it takes one batch at a time.
        with _MODEL:
            time.sleep(seconds_a_pair * len(pairs))
    tables = (three_way(random.random() / 2, random.random() / 2) for _ in pairs)
    rows = (Judgement(label=most_probable(table), probabilities=table) for table in tables)
    return Signed(rows, model="a-name/as-long-as-a-real-one@0123456789ab", precision="int8")
