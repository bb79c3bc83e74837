"""Fetches packages from conda-forge, with no conda on the machine."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from yueni.resources import downloading

Fetched = TypeVar("Fetched")
Fetch = Callable[[Path], Awaitable[Fetched]]

CHANNEL = "conda-forge"
RETRY_PAUSES = (1.0, 5.0)
STALL_SECONDS = 60.0


def install_from_conda_forge(spec: str, prefix: Path) -> None:
    """Install a program and what it needs into `prefix`."""
    import rattler

    async def install(scratch: Path) -> None:
        gateway, system = rattler.Gateway(cache_dir=scratch), rattler.VirtualPackage.detect()
        records = await rattler.solve([CHANNEL], [spec], gateway, virtual_packages=system)
        await rattler.install(records, prefix, cache_dir=scratch / "packages")

    with downloading(f"{spec} from conda-forge"), TemporaryDirectory(dir=prefix.parent) as scratch:
        _fetch(install, Path(scratch))


@contextmanager
def data_from_conda_forge(spec: str, platform: str, folder: Path) -> Iterator[Path]:
    """The archive of a package of plain data, which serves on any platform, kept in `folder`."""
    import rattler
    from rattler.package_streaming import download_to_path

    async def download(scratch: Path) -> Path:
        gateway, platforms = rattler.Gateway(cache_dir=scratch), [rattler.Subdir(platform)]
        [[record, *_]] = await gateway.query([CHANNEL], platforms, [spec], recursive=False)
        archive = scratch / record.file_name
        await download_to_path(rattler.Client(), record.url, archive)
        with archive.open("rb") as content:
            if hashlib.file_digest(content, "sha256").digest() != record.sha256:
                raise OSError("its checksum is wrong")
        return archive

    with downloading(f"{spec} from conda-forge"), TemporaryDirectory(dir=folder) as scratch:
        yield _fetch(download, Path(scratch))


def _fetch(fetch: Fetch[Fetched], scratch: Path) -> Fetched:
    # The caller's thread may be running an event loop already, as in a notebook.
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(_with_retries(fetch, scratch))
        try:
            return thread.submit(loop.run_until_complete, task).result()
        finally:
            loop.call_soon_threadsafe(task.cancel)


async def _with_retries(fetch: Fetch[Fetched], scratch: Path) -> Fetched:
    for pause in RETRY_PAUSES:
        with suppress(Exception):
            return await _unless_stalled(fetch, scratch)
        await asyncio.sleep(pause)
    return await _unless_stalled(fetch, scratch)


async def _unless_stalled(fetch: Fetch[Fetched], scratch: Path) -> Fetched:
    """rattler can only limit a whole download's time, which would fail a slow but steady one."""
    task = asyncio.ensure_future(fetch(scratch))
    try:
        while not task.done():
            before = _bytes_in(scratch)
            await asyncio.wait([task], timeout=STALL_SECONDS)
            if not task.done() and _bytes_in(scratch) == before:
                raise TimeoutError(f"nothing arrived for {STALL_SECONDS:g} seconds")
        return task.result()
    finally:
        task.cancel()


def _bytes_in(folder: Path) -> int:
    total = 0
    # Files come and go meanwhile.
    with suppress(FileNotFoundError):
        for path in folder.rglob("*"):
            total += path.lstat().st_size
    return total
