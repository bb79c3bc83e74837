"""`yueni serve`: Redis, the gateway and a worker for each service, on one machine."""

import math
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import requests
from redis import Redis, RedisError

from yueni.errors import YueniError
from yueni.plans import service_of
from yueni.queue.broker import connect, describe_failure
from yueni.queue.presence import Roster
from yueni.queue.redis_url import configured_redis_url
from yueni.settings import Settings
from yueni.stages import configured_services, stages_of
from yueni.systems.catalog import built_in_systems
from yueni_cli.output import note
from yueni_cli.redis_server import redis_command
from yueni_cli.supervisor import Child, stop_all
from yueni_gateway.address import listen

_GRACE_SECONDS = 5
_REDIS_SECONDS = 10
_QUICK_SECONDS = 10
# How long `default` has the cores to itself. A start that takes longer is waiting for downloads.
_HEAD_START_SECONDS = 10
_YUENI = (sys.executable, "-P", "-m", "yueni_cli")

_WELCOME = """
Yueni is ready at {url}  (Ctrl-C stops it)

  curl {url}/v1/judge{key} -H 'Content-Type: application/json' \\
    -d '{{"premise": "The bridge opened in 1932.", "hypothesis": "The bridge has opened."}}'
"""


def launch(host: str, port: int) -> None:
    stages = [stage for service in configured_services() for stage in stages_of(service)]
    with listen(host, port) as listener:
        port = listener.getsockname()[1]
        shown_host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        ipv6 = listener.family == socket.AF_INET6
        url = f"http://[{shown_host}]:{port}" if ipv6 else f"http://{shown_host}:{port}"

    with ExitStack() as cleanup:
        note(f"Starting Yueni on {url}. A first start also fetches and compiles models.")
        stack = _Stack(cleanup)
        redis = stack.start_redis()
        first = built_in_systems()["default"].stages() & set(stages)
        stack.start_gateway(host, port)
        stack.start_workers(first)

        def default_answers() -> bool:
            return _offered(redis, first) and _answers(url)

        if first:
            stack.wait_until(default_answers, _HEAD_START_SECONDS)
        stack.start_workers(stages)
        if stack.wait_until(default_answers):
            key = ' -H "Authorization: Bearer $YUENI_API_KEY"' if Settings().api_key else ""
            print(_WELCOME.format(url=url, key=key), flush=True)
            all_ready = stack.wait_until(lambda: _offered(redis, stages), _QUICK_SECONDS)
            stack.serving = True
            if not all_ready:
                note("`default` answers now. Other systems are still loading.")
                if stack.wait_until(lambda: _offered(redis, stages)):
                    note("Every system is ready.")
        stack.wait_until(lambda: False)


class _Stack:
    def __init__(self, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        self._redis: list[Child] = []
        self._services: dict[str, Child] = {}
        self._environment = {"YUENI_LOG_LEVEL": "warning", **os.environ}
        # While it starts, a child's error stops it all; from then on, the child is tried again.
        self.serving = False
        self._stopping = threading.Event()
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(ending, lambda *_: self._stopping.set())

    def start_redis(self) -> Redis:
        if Settings().redis_url:
            url = configured_redis_url()
        else:
            folder = self._cleanup.enter_context(TemporaryDirectory(prefix="yueni-"))
            path = Path(folder) / "redis.sock"
            self._redis.append(Child("Redis", redis_command(path), self._environment))
            self._cleanup.callback(stop_all, self._redis, grace=_GRACE_SECONDS)
            url = self._environment["YUENI_REDIS_URL"] = f"unix://{path}"
        redis = connect(url)
        answers = self.wait_until(lambda: _offered(redis, ()), _REDIS_SECONDS)
        if not answers and not self._stopping.is_set():
            try:
                Roster.read(redis)
            except RedisError as error:
                raise YueniError("queue_unavailable", describe_failure(error)) from None
        return redis

    def start_gateway(self, host: str, port: int) -> None:
        # Callbacks run in the opposite order, so the gateway and the workers stop before Redis.
        self._cleanup.callback(stop_all, self._services.values(), grace=_GRACE_SECONDS)
        self._start("The gateway", "gateway", "--host", host, "--port", str(port))

    def start_workers(self, stages: Iterable[str]) -> None:
        for service in map(service_of, stages):
            self._start(f"The {service} worker", "worker", service)

    def wait_until(self, ready: Callable[[], bool], seconds: float = math.inf) -> bool:
        """Keep the children running until `ready`, the time is up, or the stack is stopped."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not self._stopping.is_set():
            if ready():
                return True
            for child in [*self._redis, *self._services.values()]:
                if child.gave_up() and not self.serving:
                    raise YueniError("cannot_start", f"{child.name} could not start; see above.")
                child.keep_running()
            self._stopping.wait(0.1)
        return False

    def _start(self, name: str, *arguments: str) -> None:
        if name not in self._services and not self._stopping.is_set():
            self._services[name] = Child(name, [*_YUENI, *arguments], self._environment)


def _offered(redis: Redis, stages: Iterable[str]) -> bool:
    try:
        return not Roster.read(redis).missing(stages)
    except RedisError:
        return False


def _answers(url: str) -> bool:
    with requests.Session() as session:
        session.trust_env = False
        try:
            return session.get(f"{url}/healthz", timeout=1).ok
        except requests.RequestException:
            return False
