"""A private Redis for `yueni serve`."""

import re
import shutil
import subprocess
from pathlib import Path

from yueni.resources import cached_folder
from yueni.resources.conda import install_from_conda_forge

_SPEC = "redis-server>=7"
# The first with GETEX, and with the form of ZRANGE that kombu uses.
_OLDEST = (6, 2)


def find_redis_server() -> str:
    for name in ("redis-server", "valkey-server"):
        if (on_path := shutil.which(name)) and _version(on_path) >= _OLDEST:
            return on_path
    folder = cached_folder("redis-server", lambda prefix: install_from_conda_forge(_SPEC, prefix))
    return str(folder / "bin" / "redis-server")


def _version(program: str) -> tuple[int, ...]:
    printed = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    stated = re.search(r"v=(\d+)\.(\d+)", printed)
    return tuple(map(int, stated.groups())) if stated else ()


def redis_command(socket: Path) -> list[str]:
    """It listens on a socket that only this user can open, and keeps nothing on disk."""
    settings = {
        "port": "0",
        "unixsocket": str(socket),
        "unixsocketperm": "600",
        "dir": str(socket.parent),
        "save": "",
        "loglevel": "warning",
        "logfile": str(socket.with_name("redis.log")),
    }
    options = [word for name, value in settings.items() for word in (f"--{name}", value)]
    return [find_redis_server(), *options]
