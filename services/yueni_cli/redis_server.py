"""A private Redis for `yueni serve`."""

import shutil
from pathlib import Path

from yueni.resources import cached_folder, install_from_conda_forge

_SPEC = "redis-server>=7"


def find_redis_server() -> str:
    if on_path := shutil.which("redis-server"):
        return on_path
    folder = cached_folder("redis-server", lambda prefix: install_from_conda_forge(_SPEC, prefix))
    return str(folder / "bin" / "redis-server")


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
