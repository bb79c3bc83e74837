"""Gives memory back to the system, so that a worker's size follows what it uses."""

import ctypes
import mmap


def release_pages(content: mmap.mmap) -> None:
    """Stop holding what was read of a file. Whatever is used again comes back by itself."""
    content.madvise(mmap.MADV_DONTNEED)


def release_freed_memory() -> None:
    """glibc would keep hundreds of megabytes of it, a share for each thread."""
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
