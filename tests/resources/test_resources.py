from concurrent.futures import ThreadPoolExecutor

import pytest

from yueni.errors import Unavailable
from yueni.resources import cached_folder, downloading


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("YUENI_CACHE_DIR", str(tmp_path))


def test_a_folder_is_built_once_however_many_ask():
    builds = []
    with ThreadPoolExecutor(8) as pool:
        folders = set(pool.map(lambda _: cached_folder("thing", builds.append), range(8)))
    assert len(folders) == len(builds) == 1


def test_a_failed_download_names_the_fix_and_leaves_no_half_folder():
    def fail(folder):
        (folder / "half").touch()
        with downloading("the thing"):
            raise ConnectionError("no route")

    with pytest.raises(Unavailable, match=r"the thing: no route.*yueni fetch"):
        cached_folder("thing", fail)
    assert list(cached_folder("thing", lambda folder: None).iterdir()) == []
