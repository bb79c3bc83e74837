"""Fetches and builds resources once, into the cache folder, under a file lock."""

import asyncio
import functools
import hashlib
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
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


def install_from_conda_forge(spec: str, prefix: Path) -> None:
    """Install a program and what it needs into `prefix`, with no conda on the machine."""
    import rattler

    async def install(scratch: Path) -> None:
        gateway, system = rattler.Gateway(cache_dir=scratch), rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [spec], gateway, virtual_packages=system)
        await rattler.install(records, prefix, cache_dir=scratch / "packages")

    with downloading(f"{spec} from conda-forge"), TemporaryDirectory(dir=prefix.parent) as scratch:
        asyncio.run(install(Path(scratch)))


@contextmanager
def data_from_conda_forge(spec: str, platform: str, folder: Path) -> Iterator[Path]:
    """The archive of a package of plain data, which serves on any platform, kept in `folder`."""
    import rattler
    from rattler.package_streaming import download_to_path

    async def download(scratch: Path) -> Path:
        gateway, platforms = rattler.Gateway(cache_dir=scratch), [rattler.Subdir(platform)]
        [[record, *_]] = await gateway.query(["conda-forge"], platforms, [spec], recursive=False)
        archive = scratch / record.file_name
        await download_to_path(rattler.Client(), record.url, archive)
        with archive.open("rb") as content:
            if hashlib.file_digest(content, "sha256").digest() != record.sha256:
                raise OSError("its checksum is wrong")
        return archive

    with downloading(f"{spec} from conda-forge"), TemporaryDirectory(dir=folder) as scratch:
        yield asyncio.run(download(Path(scratch)))
