"""A `check` job beside one pass of ModernBERT-base, which is LettuceDetect-base's network.

python -m benchmarks.check_speed --data DIR [--answers 100]
"""

import argparse
import json
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import hardware, print_table, seconds_of, serving
from benchmarks.neural_peers import fastest
from training.reader.answers import Answer, by_source, public
from yueni import Client
from yueni_neural.checkpoints import find_checkpoint

PEER = "answerdotai/ModernBERT-base"


def job_rate(client: Client, answers: list[Answer], folder: Path) -> float:
    rows = ({"question": e.question, "documents": e.documents, "answer": e.text} for e in answers)
    path = folder / "answers.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))

    def run() -> None:
        client.submit(path, task="check").wait(progress=False).save(folder / "results.jsonl")

    return len(answers) / seconds_of(run)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--answers", type=int, default=100)
    arguments = parser.parse_args()
    chance = random.Random(0)
    sources = chance.sample(by_source(public(arguments.data, "ragtruth")), arguments.answers + 2)
    first, second, *answers = map(chance.choice, sources)
    with TemporaryDirectory() as scratch, serving("neural") as stack:
        job_rate(Client(stack.url), [first, second], Path(scratch))
        ours = job_rate(Client(stack.url), answers, Path(scratch))
    texts = [("\n".join([each.question or "", *each.documents]), each.text) for each in answers]
    peer = fastest(find_checkpoint(PEER), "TokenClassification", texts, (1,))
    print(hardware(), end="\n\n")
    cells = f"{ours:.2f}", f"{peer.a_second:.2f}", peer.settings, f"{ours / peer.a_second:.2f}x"
    print_table(("A job, answers/s", "The peer, answers/s", "Its settings", "Ratio"), [cells])


if __name__ == "__main__":
    main()
