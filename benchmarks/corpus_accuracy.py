"""Scores systems on the derived corpus. Classifiers are first trained on its training part.

python -m benchmarks.corpus_accuracy [SYSTEM ...]
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.derive_corpus import derive
from benchmarks.harness import print_table
from yueni import Client
from yueni.search.tac.submissions import score_submissions
from yueni.systems.dmirg import RECIPES

CLASSIFIERS = [recipe.name for recipe in RECIPES]


def evaluate(name: str, training: Path, test: Path) -> list[str]:
    client, system = Client(), name
    if name in CLASSIFIERS:
        system = str(training.with_name(f"{name}.system"))
        client.train(training, system=name).wait().save(system)
    run = test.with_name("run.xml")
    job = client.submit(test, system=system).wait()
    job.save(run)
    # The two tasks of the derived corpus have the same pairs, so one run answers both.
    [scores] = score_submissions(test, [(name, run)], "novelty")
    shares = [*vars(scores.micro).values(), *vars(scores.macro).values(), scores.novelty.micro.f1]
    return [f"`{name}`", *(f"{100 * share:.1f}" for share in shares), str(job.status.errors)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=[*CLASSIFIERS, "neural"])
    systems = parser.parse_args().systems
    averages = [f"{kind} {name}" for kind in ("Micro", "Macro") for name in ("P", "R", "F1")]
    with TemporaryDirectory() as folder:
        training, test = derive(Path(folder), "dev"), derive(Path(folder), "test")
        print_table(
            ["System (derived corpus)", *averages, "Novelty F1", "Unjudged"],
            [evaluate(name, training, test) for name in systems],
        )


if __name__ == "__main__":
    main()
