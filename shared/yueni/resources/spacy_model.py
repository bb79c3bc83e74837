"""spaCy's small English pipeline, with only the components that a caller needs."""

from pathlib import Path
from typing import TYPE_CHECKING

from yueni.resources import cached_folder
from yueni.resources.conda import data_from_conda_forge

if TYPE_CHECKING:
    from spacy.language import Language

_NAME, _VERSION = "en_core_web_sm", "3.8.0"
SPACY_MODEL = f"{_NAME}-{_VERSION}"
_COMPONENTS = {"tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"}


def load_english(*components: str) -> "Language":
    """A new pipeline. `ner` stands alone; `tagger` and `parser` need `tok2vec`."""
    import spacy

    folder = cached_folder(SPACY_MODEL, _fetch) / "site-packages" / _NAME / SPACY_MODEL
    return spacy.load(folder, exclude=_COMPONENTS.difference(components))


def _fetch(folder: Path) -> None:
    from rattler.package_streaming import extract

    with data_from_conda_forge(f"spacy-model-{_NAME}=={_VERSION}", "noarch", folder) as archive:
        extract(archive, folder / "package")
    (folder / "package" / "site-packages").rename(folder / "site-packages")
