"""Keeps child processes running, and leaves none behind."""

import os
import signal
import subprocess
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from yueni.processes import die_with_parent
from yueni_cli.output import note

# Before restarting a child that ended with an error, which it may well meet again.
_PAUSE_SECONDS = 5


class Child:
    def __init__(self, name: str, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self.name = name
        self._command = command
        self._environment = environment
        self._restart_at: float | None = None
        self._start()

    def _start(self) -> None:
        # In a session of its own, Ctrl-C reaches it only through the parent, in the right order.
        self._process = subprocess.Popen(
            self._command,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=die_with_parent,
        )

    def gave_up(self) -> bool:
        """Whether it ended by itself with an error, which it has then printed."""
        return (self._process.poll() or 0) > 0

    def keep_running(self) -> None:
        status, now = self._process.poll(), time.monotonic()
        if status is None:
            return
        if self._restart_at is None:
            self._kill()
            self._restart_at = now + (_PAUSE_SECONDS if self.gave_up() else 0)
            note(f"{self.name} ended with status {status}; restarting it")
        if now >= self._restart_at:
            self._restart_at = None
            self._start()

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def end_by(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, deadline - time.monotonic()))
        if self._restart_at is None:
            self._kill()
        self._process.wait()

    def _kill(self) -> None:
        """End it and any children of its own."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)


def stop_all(children: Collection[Child], *, grace: float) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + grace
    for child in children:
        child.end_by(deadline)
