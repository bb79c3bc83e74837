"""Times `default` on long documents against judging every window (`neural`), and as they grow.

python -m benchmarks.documents_speed --data DIR [--claims 40] [--characters 1000000]
"""

import argparse
import random
from functools import partial
from pathlib import Path

from benchmarks.harness import hardware, print_table, seconds_of, serving
from training.reader.answers import Answer, qags, wice
from yueni import Client

LAST_PAGE = "\n\nThe museum ferry does not run on Sundays. The physician purchased an automobile."
CLAIMS = {
    "Claim shares words": "The museum ferry runs on Sundays.",
    "Claim shares none": "A doctor bought a car.",
    "Next such claim": "A medic acquired a vehicle.",
}


def against_every_window(client: Client, sets: dict[str, list[Answer]], claims: int) -> None:
    rows = []
    for name, cases in sets.items():
        pairs = [(case.documents[0], case.text) for case in random.Random(0).sample(cases, claims)]
        ours, windows = (
            claims / seconds_of(partial(client.judge_many, pairs, system=system))
            for system in ("default", "neural")
        )
        length = sum(len(document) for document, _ in pairs) // claims
        rows.append((name, f"{length:,}", f"{ours:.1f}", f"{windows:.1f}", f"{ours / windows:.1f}"))
    print_table(("Set", "Mean characters", "Claims/s", "Every window, claims/s", "Ratio"), rows)


def as_documents_grow(client: Client, cases: list[Answer], most: int) -> None:
    pages = "\n\n".join(dict.fromkeys(case.documents[0] for case in cases))
    rows = []
    for size in most // 100, most // 10, most:
        documents = [pages[:size] + LAST_PAGE]
        times = [seconds_of(partial(client.check, documents, claim)) for claim in CLAIMS.values()]
        rows.append((f"{size:,}", *(f"{seconds:.2f}" for seconds in times)))
    print_table(("Characters", *(f"{name}, s" for name in CLAIMS)), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--claims", type=int, default=40)
    parser.add_argument("--characters", type=int, default=1_000_000)
    arguments = parser.parse_args()
    pages = wice(arguments.data)
    sets = {
        "WiCE": pages,
        "QAGS CNN/DM": qags(arguments.data, "cnndm"),
        "QAGS XSum": qags(arguments.data, "xsum"),
    }
    print(hardware(), end="\n\n")
    with serving("neural") as stack:
        client = Client(stack.url)
        for system in "default", "neural":
            client.judge(pages[0].documents[0], pages[1].text, system=system)
        against_every_window(client, sets, arguments.claims)
        as_documents_grow(client, pages, arguments.characters)


if __name__ == "__main__":
    main()
