import pytest

from benchmarks.answer_sets import examples


def _documents(language):
    return list(dict.fromkeys(case.documents[0] for case in examples(language)))


@pytest.fixture(scope="session")
def english():
    """A dozen short documents on different subjects."""
    return _documents("en")


@pytest.fixture(scope="session")
def japanese():
    return _documents("ja")
