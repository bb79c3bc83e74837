"""Fetches and builds resources once, into the cache folder, under a file lock."""

import functools
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ParamSpec, TypeVar

from filelock import FileLock

from yueni.errors import Unavailable
from yueni.settings import Settings

Arguments = ParamSpec("Arguments")
Loaded = TypeVar("Loaded")


def once(load: Callable[Arguments, Loaded]) -> Callable[Arguments, Loaded]:
    """Like `functools.cache`, but threads that arrive together share one load."""
    cached = functools.cache(load)
    locks: dict[object, threading.Lock] = {}

    @functools.wraps(load)
    def locked(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Loaded:
        with locks.setdefault((args, *kwargs.items()), threading.Lock()):
            return cached(*args, **kwargs)  # type: ignore[arg-type]

    return locked


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """The folder `name` in the cache, which `build` fills the first time.

    It appears whole or not at all. Put in `name` whatever its content depends on.
    """
    folder = Settings().cache_dir / name
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            partial = Path(f"{folder}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            build(partial)
            partial.rename(folder)
    return folder


@contextmanager
def downloading(what: str) -> Iterator[None]:
    """Announce a download, and turn its failure into a message with the fix."""
    print(f"Fetching {what}", file=sys.stderr, flush=True)
    try:
        yield
    except Exception as error:
        raise Unavailable(
            "download_failed",
            f"Could not fetch {what}: {str(error).strip().partition(chr(10))[0]}. "
            "Check the network and the free disk space, then run `yueni fetch`; or copy a filled "
            f"cache folder from another machine to {Settings().cache_dir}.",
        ) from error
