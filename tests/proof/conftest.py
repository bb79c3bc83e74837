import pytest

from yueni import Client


@pytest.fixture(scope="session")
def local():
    return Client()
