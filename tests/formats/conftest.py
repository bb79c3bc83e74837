import pytest

from yueni.contracts.read_options import ReadOptions
from yueni.errors import InvalidInput
from yueni.formats.reading import read_pairs


@pytest.fixture(scope="session")
def read(save):
    def run(content, own_labels=False, **options):
        return read_pairs(save(content), ReadOptions(**options), name="mine", own_labels=own_labels)

    return run


@pytest.fixture(scope="session")
def rows(read):
    """The id, premise, hypothesis and label of each pair."""

    def run(content, **options):
        return [(x.id, x.premise, x.hypothesis, x.label) for x in read(content, **options)]

    return run


@pytest.fixture(scope="session")
def refused(read):
    """The message with which a file is refused."""

    def run(content, **options):
        with pytest.raises(InvalidInput) as caught:
            read(content, **options)
        return caught.value.message

    return run
