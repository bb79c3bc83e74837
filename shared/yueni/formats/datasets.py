"""The labelled sets that can be used by name, with no file."""

from pathlib import Path

from yueni.formats.reading import PairFile, read_pairs

NAMES = tuple(f"rte{number}-{part}" for number in (1, 2, 3) for part in ("dev", "test"))


def locate(file_or_name: str | Path) -> Path:
    """The path of a named set, fetched if need be. A file of that name comes first."""
    path = Path(file_or_name)
    if str(file_or_name) not in NAMES or path.exists():
        return path
    from yueni.resources.nltk_data import corpus_folder

    return corpus_folder("rte") / f"{path.name.replace('-', '_')}.xml"


def load(file_or_name: str | Path) -> PairFile:
    return read_pairs(locate(file_or_name))
