"""The model-labelled answers that the reader is measured on, and never fitted on."""

import tomllib
from pathlib import Path

from training.reader.answers import Answer
from training.reader.written import families

_FOLDER = Path(__file__).parent / "data"
_SUPPORTED = ("restated", "reworded", "spread")
_UNSUPPORTED = ("contradicted", "added", "absent")


def twins(language: str, kind: str = "twins") -> list[Answer]:
    """A right answer and then its wrong twin, for each source."""
    return [
        family.twin(lambda _, is_wrong=is_wrong: is_wrong)
        for [family] in families(f"{language}_{kind}", _FOLDER / "twins")
        for is_wrong in (False, True)
    ]


def examples(language: str) -> list[Answer]:
    """Single claims on a dozen short documents."""
    path = _FOLDER / f"model_labelled_documents_{language}.toml"
    return [
        Answer((each["text"],), None, claim, kind in _SUPPORTED, None, each["text"], kind)
        for each in tomllib.loads(path.read_text("utf-8"))["documents"]
        for kind in _SUPPORTED + _UNSUPPORTED
        for claim in each[kind]
    ]
