import json
import shutil
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name.removesuffix(".tar.xz"))
def release(request):
    """What a release stored: a `folder` with its ledger in `data`, and what it made of that."""
    with TemporaryDirectory() as name, tarfile.open(request.param) as archive:
        folder = Path(name)
        (folder / "data").mkdir()
        with (folder / "data/ledger.sqlite").open("wb") as ledger:
            shutil.copyfileobj(archive.extractfile("ledger.sqlite"), ledger)
        yield SimpleNamespace(folder=folder, **json.load(archive.extractfile("expected.json")))
