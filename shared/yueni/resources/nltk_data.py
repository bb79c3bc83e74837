"""The few corpora that Yueni takes from the `nltk_data` package."""

import tarfile
from pathlib import Path

from yueni.resources import cached_folder
from yueni.resources.conda import data_from_conda_forge

_VERSION = "2022.05.27"
_KEPT = ("wordnet/", "framenet_v17/", "omw-1.4/jpn/", "rte/")
_UNUSED = ("framenet_v17/lu/", "framenet_v17/fulltext/")


def corpus_folder(name: str) -> Path:
    """One of WordNet 3.0, FrameNet 1.7, the Japanese WordNet and RTE-1 to 3, as NLTK names it."""
    return cached_folder(f"nltk_data-{_VERSION}", _fetch) / name


def folder_for_nltk(name: str) -> str:
    """The corpus's folder, put on NLTK's search path, outside of which its readers open nothing."""
    import nltk

    folder = str(corpus_folder(name))
    if folder not in nltk.data.path:
        nltk.data.path.append(folder)
    return folder


def _fetch(folder: Path) -> None:
    """Unpacked whole, the package would take 3 GB, so only what is kept is written."""
    from tqdm import tqdm

    with (
        data_from_conda_forge(f"nltk_data=={_VERSION}", "linux-64", folder) as archive,
        archive.open("rb") as file,
        tqdm.wrapattr(
            file, "read", archive.stat().st_size, desc="Unpacking lexicons", disable=None
        ) as watched,
        tarfile.open(fileobj=watched, mode="r:bz2") as package,
    ):
        for member in package:
            name = member.name.partition("/corpora/")[2]
            kept = name.startswith(_KEPT) and not name.startswith(_UNUSED) and ".." not in name
            if kept and member.isfile() and (content := package.extractfile(member)):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content.read())
