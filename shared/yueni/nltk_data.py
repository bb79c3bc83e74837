"""The few corpora that Yueni takes from the `nltk_data` package."""

import shutil
from pathlib import Path

from yueni.resources import cached_folder, install_from_conda_forge

_VERSION = "2022.05.27"
_KEPT = ("wordnet", "framenet_v17", "omw-1.4/jpn", "rte")
_FRAMENET_SENTENCES = ("lu", "fulltext")


def corpus_folder(name: str) -> Path:
    """One of WordNet 3.0, FrameNet 1.7, the Japanese WordNet and RTE-1 to 3, as NLTK names it."""
    return cached_folder(f"nltk_data-{_VERSION}", _fetch) / name


def _fetch(folder: Path) -> None:
    package = folder / "package"
    install_from_conda_forge(f"nltk_data=={_VERSION}", package, data_platform="linux-64")
    corpora = next(package.rglob("corpora"))
    for name in _KEPT:
        (folder / name).parent.mkdir(exist_ok=True)
        (corpora / name).rename(folder / name)
    for unused in (package, *(folder / "framenet_v17" / part for part in _FRAMENET_SENTENCES)):
        shutil.rmtree(unused)
