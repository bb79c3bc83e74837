"""The labelled pairs of a file or a corpus, for training."""

from pathlib import Path

from yueni.errors import InvalidInput
from yueni.formats.reading import read_pairs
from yueni.jobs import JobOptions
from yueni.judging import InputPair
from yueni.training import check_training_size


def read_labelled(path: Path, name: str, options: JobOptions) -> tuple[list[InputPair], list[str]]:
    file = read_pairs(path, options, name=name, own_labels=True)
    check_training_size(len(file))
    if not file.layout.is_labelled:
        raise InvalidInput(
            "no_labels",
            f"{name} has no labels to learn from. If it has a column of them, name it with the "
            "`label_column` option (--label-column).",
        )
    rows = [row for row in file if row.label is not None]
    pairs = [InputPair(id=row.id, premise=row.premise, hypothesis=row.hypothesis) for row in rows]
    return pairs, [row.label or "" for row in rows]
