import os
import shutil
import signal
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.cluster import eventually, slow_premises
from yueni.resources.conda import install_from_conda_forge

PAIRS = 200


@pytest.fixture(scope="session")
def undisturbed(sample):
    """The premises of a job that takes a few seconds, and its results when nothing goes wrong."""
    premises = slow_premises(PAIRS)
    results = sample.results(sample.submit(premises))
    assert [result["id"] for result in results if "label" in result] == [
        f"p{n}" for n in range(PAIRS)
    ]
    return premises, results


@pytest.fixture
def postgres_url():
    with TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        initdb = shutil.which("initdb")
        if not initdb:
            install_from_conda_forge("postgresql", folder / "prefix")
            initdb = folder / "prefix/bin/initdb"
        programs, data = Path(initdb).resolve().parent, folder / "data"
        data.mkdir()
        # PostgreSQL refuses to run as root.
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(data, user)

        def start(program, *arguments):
            command = [programs / program, *arguments]
            return subprocess.Popen(command, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        assert start("initdb", "-D", data, "-U", "yueni", "--no-sync", "-E", "UTF8").wait() == 0
        with start("postgres", "-D", data, "-k", data, "-h", "") as server:
            try:
                eventually(lambda: start("pg_isready", "-h", data, "-U", "yueni").wait() == 0)
                yield f"postgresql+psycopg://yueni@/postgres?host={data}"
            finally:
                server.send_signal(signal.SIGQUIT)


@pytest.fixture
def small_disk(short_folder):
    disk = short_folder / "disk"
    disk.mkdir()
    mounted = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", disk])
    if mounted.returncode:
        pytest.skip("mounting a small file system needs root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)
