import os
import subprocess

import pytest
from hypothesis import settings

from benchmarks.harness import YUENI, serving

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
