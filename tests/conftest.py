import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

from benchmarks.harness import YUENI, serving
from tests.cluster import Cluster
from yueni import Client

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if "gateway" in item.fixturenames:
            item.add_marker("slow")


@pytest.fixture(scope="session")
def gateway():
    """The URL of a real `yueni serve`."""
    with serving() as stack:
        yield stack.url


@pytest.fixture(scope="session")
def yueni():
    """Runs the real command, and gives the finished process."""

    def run(*arguments, input=None, **variables):
        return subprocess.run(
            [*YUENI, *map(str, arguments)],
            input=input,
            capture_output=True,
            text=True,
            env=os.environ | variables,
            timeout=600,
        )

    return run


@pytest.fixture(scope="session")
def local():
    return Client()


@pytest.fixture(scope="session")
def save(tmp_path_factory):
    """Writes content to a file whose name gives no hint of its format."""
    folder = tmp_path_factory.mktemp("saved")

    def write(content, name="upload"):
        path = folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def cluster(short_folder):
    """Redis, a gateway and a worker of the sample service, none of them started yet."""
    with Cluster(short_folder) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def sample():
    """A running cluster of the sample service, for tests that do it no harm."""
    with TemporaryDirectory() as folder, Cluster(Path(folder)) as cluster:
        yield cluster.start_all()


@pytest.fixture
def short_folder():
    """pytest's own folders are too long a path for a socket."""
    with TemporaryDirectory() as folder:
        yield Path(folder)
