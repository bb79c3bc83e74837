"""The labelled pairs of a file or a corpus, for training."""

from pathlib import Path

from yueni.contracts.jobs import JobOptions
from yueni.contracts.read_options import refuse_all_but_encoding, refuse_options
from yueni.engine import Engine
from yueni.errors import InvalidInput
from yueni.formats.pairs import FilePair
from yueni.formats.reading import PairFile, read_pairs
from yueni.search.tac.pairs import labelled_pairs
from yueni.search.tac.reading import is_corpus
from yueni.training import check_training_size


def read_labelled(engine: Engine, path: Path, name: str, options: JobOptions) -> list[FilePair]:
    refuse_options(options, ("question_column", "category_column"), "training on pairs")
    file: PairFile | list[FilePair]
    if is_corpus(path, name):
        refuse_all_but_encoding(options, "a corpus")
        file = labelled_pairs(engine, path, name, encoding=options.encoding)
    else:
        file = read_pairs(path, options, name=name, own_labels=True)
    check_training_size(len(file))
    rows = [row for row in file if row.label is not None]
    if not rows:
        raise InvalidInput(
            "no_labels",
            f"{name} has no labels to learn from. If it has a column of them, name it with the "
            "`label_column` option (--label-column).",
        )
    return rows
