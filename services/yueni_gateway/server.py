"""Runs the gateway under gunicorn."""

import socket
from typing import Any

from alembic.util import CommandError
from flask import Flask
from gunicorn.app.base import BaseApplication
from sqlalchemy.exc import SQLAlchemyError

from yueni.errors import InvalidInput
from yueni.processes import die_with_parent
from yueni.queue.redis_url import configured_redis_url
from yueni.text.language import load_detector
from yueni_gateway.app import create_app
from yueni_gateway.ledger.database import open_database
from yueni_gateway.parts import Parts
from yueni_gateway.settings import GatewaySettings

# Threads beyond those for admitted requests, so that refusals and health checks stay quick.
_SPARE_THREADS = 32


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket, settings: GatewaySettings) -> None:
        self._listener = listener
        self._settings = settings
        self._parts: Parts | None = None
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._listener.detach()}",
            # One process: requests mostly wait, and those that share it can share a batch.
            "workers": 1,
            "worker_class": "gthread",
            "threads": self._settings.max_requests + _SPARE_THREADS,
            "keepalive": 30,
            "timeout": 120,
            "graceful_timeout": 10,
            "loglevel": "warning",
            "control_socket_disable": True,
            "post_fork": lambda _arbiter, _worker: die_with_parent(),
            "worker_exit": self._on_exit,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        self._parts = Parts(self._settings)
        app = create_app(self._parts)
        load_detector()
        self._parts.coordinator.start()
        return app

    def _on_exit(self, _arbiter: Any, _worker: Any) -> None:
        if self._parts:
            self._parts.coordinator.stop()


def run_gateway(listener: socket.socket) -> None:
    # Bad settings are refused before gunicorn starts, so that the message reaches the user.
    settings = GatewaySettings()
    configured_redis_url()
    try:
        open_database(settings).dispose()
    except (SQLAlchemyError, ImportError, CommandError) as error:
        raise InvalidInput(
            "invalid_setting",
            f"Cannot open the database: {str(error).splitlines()[0]}. YUENI_DATABASE_URL takes "
            "postgresql+psycopg://USER:PASSWORD@HOST/NAME, and needs the `postgres` extra.",
        ) from None
    _Server(listener, settings).run()
