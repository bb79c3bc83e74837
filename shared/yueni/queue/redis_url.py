"""Reads the Redis URL. redis-py alone parses it, and kombu is told what redis-py found."""

from typing import Any
from urllib.parse import quote, urlsplit

from redis import ConnectionPool, RedisError, SSLConnection

from yueni.errors import InvalidInput
from yueni.settings import Settings


def configured_redis_url() -> str:
    url = Settings().redis_url
    if url is None:
        raise InvalidInput(
            "missing_setting",
            "Set YUENI_REDIS_URL, as in redis://:PASSWORD@HOST:6379/0; or use `yueni serve`, "
            "which starts its own Redis.",
        )
    if not _is_sound(url.get_secret_value()):
        # The parser's own complaint would quote a piece of the password.
        raise InvalidInput(
            "invalid_setting",
            "YUENI_REDIS_URL takes redis://USER:PASSWORD@HOST:PORT/DATABASE, the same with "
            "rediss://, or unix:///PATH?db=DATABASE, and only options that redis-py knows. "
            "In a password, write / as %2F, ? as %3F, # as %23, [ as %5B and ] as %5D.",
        )
    return url.get_secret_value()


def _is_sound(url: str) -> bool:
    try:
        parts = urlsplit(url)
        ConnectionPool.from_url(url).make_connection()
    except (ValueError, TypeError, RedisError):
        return False
    # An unescaped password ends the address early, and its start is then taken for the host.
    if parts.scheme == "unix":
        return bool(parts.path) and not parts.netloc.rpartition("@")[2]
    database = parts.path.strip("/") or "0"
    return database.isdecimal() and "@" not in parts.query + parts.fragment


def celery_settings(url: str) -> dict[str, Any]:
    """The settings that take Celery to the same server and database, with the same checks."""
    pool = ConnectionPool.from_url(url)
    found = pool.connection_kwargs
    login = ":".join(quote(found.get(part, ""), safe="") for part in ("username", "password"))
    database = found.get("db", 0)
    if "path" in found:
        path = quote(found["path"])
        return {"broker_url": f"redis+socket://{login}@{path}?virtual_host={database}"}
    host = found.get("host", "localhost")
    address = f"[{host}]" if ":" in host else host
    settings: dict[str, Any] = {
        "broker_url": f"redis://{login}@{address}:{found.get('port', 6379)}/{database}"
    }
    if pool.connection_class is SSLConnection:
        # Given `rediss://`, kombu would accept any certificate.
        asked = {name: value for name, value in found.items() if name.startswith("ssl_")}
        settings["broker_use_ssl"] = {"ssl_cert_reqs": "required", **asked}
    return settings
