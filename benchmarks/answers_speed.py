"""All that surrounds a check, at a usual size and at ten times that.

python -m benchmarks.answers_speed
"""

import csv
import json
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from benchmarks.harness import YUENI, hardware, print_table, seconds_of, serving
from benchmarks.interfaces import english_pairs
from tests.source_samples import docx, paragraph, pdf, words, xlsx
from yueni import Client

PAIRS = english_pairs()
Work = Callable[[], object]


def _pdf(texts: list[str]) -> bytes:
    lines = ["".join(filter(lambda c: c.isascii() and c not in "()\\", text)) for text in texts]
    lines = [line[at : at + 90] for line in lines for at in range(0, len(line), 90)]
    pages = (lines[at : at + 50] for at in range(0, len(lines), 50))
    return pdf(*("".join(words(e, y=740 - 13 * n) for n, e in enumerate(page)) for page in pages))


WRITERS: dict[str, Callable[[list[str]], bytes]] = {
    "txt": lambda texts: "\n\n".join(texts).encode(),
    "html": lambda texts: "".join(f"<div><p>{each}</p></div>" for each in texts).encode(),
    "json": lambda texts: json.dumps([{"id": n, "note": e} for n, e in enumerate(texts)]).encode(),
    "tsv": lambda texts: "".join(f"{n}\t{e}\n" for n, e in enumerate(["Note", *texts])).encode(),
    "pdf": _pdf,
    "docx": lambda texts: docx("".join(paragraph(each.replace("&", "and")) for each in texts)),
    "xlsx": lambda texts: xlsx(Notes=[("Number", "Note"), *enumerate(texts)]),
}


class Works:
    """Each method prepares its input, and gives the work to time."""

    def __init__(self, url: str, folder: Path) -> None:
        self._url, self._client, self._folder = url, Client(url), folder

    def source(self, kind: str, paragraphs: int) -> Work:
        texts = [premise for premise, _ in islice(PAIRS, paragraphs)]
        files = {"file": (f"source.{kind}", WRITERS[kind](texts))}

        def work() -> None:
            read = requests.post(f"{self._url}/v1/documents", files=files).json()
            self._client.check(read["documents"], f"Indeed, {texts[paragraphs // 2]}")

        return work

    def stream(self, sentences: int) -> Work:
        premises, hypotheses = zip(*islice(PAIRS, sentences), strict=True)
        pieces = [f"{word} " for each in hypotheses for word in f"{each}.".split()]
        return lambda: list(self._client.check_stream([" ".join(premises)], pieces))

    def job(self, answers: int) -> Work:
        path = self._answers(answers)
        return lambda: b"".join(self._submit(path))

    def command(self, answers: int) -> Work:
        return self._run("run", self._answers(answers), "--task", "check", "--fail-under", "0")

    def score(self, answers: int) -> Work:
        run = self._folder / "run.csv"
        rows = (f"{n},{n % 5 > 0},{n * 37 % 100 / 100}\n" for n in range(answers))
        run.write_text("id,supported,score\n" + "".join(rows))
        report = "--html", self._folder / "report.html"
        return self._run("score", self._answers(answers), run, "--task", "check", *report)

    def train(self, answers: int) -> Work:
        path = self._answers(answers)
        return lambda: self._client.train(path, task="check").wait(progress=False)

    def _submit(self, path: Path) -> Iterator[bytes]:
        return self._client.submit(path, task="check").wait(progress=False).download()

    def _answers(self, count: int) -> Path:
        path = self._folder / "answers.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            rows = ((n, *pair, n % 3 > 0) for n, pair in enumerate(islice(PAIRS, count)))
            csv.writer(file).writerows([("id", "document", "answer", "supported"), *rows])
        return path

    @staticmethod
    def _run(*arguments: str | Path) -> Work:
        return partial(subprocess.run, [*YUENI, *arguments], check=True, capture_output=True)


def main() -> None:
    with TemporaryDirectory() as scratch, serving() as stack:
        works = Works(stack.url, Path(scratch))
        cases: list[tuple[str, Callable[[int], Work], int]] = [
            *((f"A {e} source, paragraphs", partial(works.source, e), 500) for e in WRITERS),
            ("A streamed answer, sentences", works.stream, 5),
            ("A file of answers as a job", works.job, 50),
            ("The same by `yueni run`", works.command, 50),
            ("Adapting the checker, answers", works.train, 50),
            ("`yueni score` with a report, answers", works.score, 5000),
        ]
        print(hardware(), end="\n\n")
        rows = (
            (name, f"{size:,}", *(f"{seconds_of(make(n * size)):.2f}" for n in (1, 10)))
            for name, make, size in cases
        )
        print_table(("Work", "Size", "Seconds", "At ten times the size"), rows)


if __name__ == "__main__":
    main()
