"""Training as a task. The whole file is its one row, and the trained system that row's result."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from yueni.check.answer_files import FileAnswer
from yueni.contracts.jobs import JobOptions
from yueni.contracts.judging import InputPair
from yueni.engine import Engine
from yueni.errors import Conflict, InvalidInput
from yueni.schema import Model
from yueni.systems.catalog import check_trained_name
from yueni.systems.trained import TrainedSystem, TrainingReport
from yueni.tasks import Task, Upload
from yueni.training import Training
from yueni.training.checker import read_labelled_answers, train_checker
from yueni.training.labelled import read_labelled
from yueni.verdicts import Unjudged


class TrainingSet(Model):
    id: str
    pairs: list[InputPair] = []
    labels: list[str] = []
    # The checker learns from these instead.
    answers: list[FileAnswer] = []


Done = Iterable[tuple[TrainingSet, TrainedSystem | Unjudged]]


class TrainTask(Task[JobOptions, TrainingSet, TrainedSystem]):
    header_type = JobOptions
    row_type = TrainingSet
    result_type = TrainedSystem
    score_type = TrainingReport
    formats = {"system": "application/json"}

    def read(
        self, engine: Engine, path: Path, name: str, options: JobOptions
    ) -> Upload[JobOptions, TrainingSet]:
        if options.name:
            check_trained_name(options.name)
        if options.task == "annotate":
            raise InvalidInput("unused_option", "Annotation cannot be trained.")
        if options.trains == "check" or options.task == "check":
            answers = read_labelled_answers(path, name, options)
            return Upload(options, 1, [TrainingSet(id=name, answers=answers)], chunk_rows=1)
        rows = read_labelled(engine, path, name, options)
        pairs = [
            InputPair(id=row.id, premise=row.premise, hypothesis=row.hypothesis) for row in rows
        ]
        labels = [str(row.label) for row in rows]
        language = Training.plan(pairs, labels, options).language
        header = options.model_copy(update={"language": language})
        return Upload(header, 1, [TrainingSet(id=name, pairs=pairs, labels=labels)], chunk_rows=1)

    def process(
        self, engine: Engine, header: JobOptions, rows: Sequence[TrainingSet]
    ) -> list[TrainedSystem]:
        return [
            train_checker(engine, row.id, row.answers, header)
            if row.answers
            else Training.plan(row.pairs, row.labels, header).run(engine)
            for row in rows
        ]

    def export(self, header: JobOptions, done: Done, format: str) -> Iterator[bytes]:
        yield _trained(done).model_dump_json().encode()

    def score(self, header: JobOptions, done: Done) -> TrainingReport:
        return _trained(done).report


def _trained(done: Done) -> TrainedSystem:
    [(_, result)] = done
    if isinstance(result, Unjudged):
        raise Conflict(result.error.code, f"The training did not succeed. {result.error.message}")
    return result
