"""The client's calls, over HTTP."""

import json
import shutil
import time
import uuid
from collections.abc import Iterator
from functools import cached_property
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import requests

from yueni.check.summary import CheckSummary
from yueni.client.job import Job
from yueni.client.session import open_session
from yueni.client.transport import Result
from yueni.contracts.jobs import JobList, JobOptions, JobStatus
from yueni.errors import Conflict, InvalidInput, Unavailable, YueniError, error_for_status
from yueni.schema import Model
from yueni.settings import Settings
from yueni.systems.listing import SystemInfo, SystemList
from yueni.tasks import find_task

_CONNECT_SECONDS, _READ_SECONDS = 10, 900
_JSON = {"Content-Type": "application/json"}
_TRY_AGAIN = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
# A job outlives a restart of its gateway, so waiting for it does too.
_RESTART_SECONDS = 120


class Remote:
    def __init__(self, url: str, api_key: str | None, patience: float) -> None:
        self._url = (url if "://" in url else f"http://{url}").rstrip("/")
        self._patience = patience
        configured = Settings().api_key
        self._api_key = api_key or (configured.get_secret_value() if configured else None)

    @cached_property
    def _session(self) -> requests.Session:
        return open_session(self._url, self._api_key)

    def ask(self, operation: str, request: Model, answer: type[Result]) -> Result:
        text = json.dumps(request.model_dump(exclude_unset=True), ensure_ascii=False)
        # Broken text is sent as it is, for the gateway to refuse.
        body = text.encode(errors="surrogatepass")
        return self.fetch(answer, "POST", operation, data=body, headers=_JSON)

    def submit(self, path: Path, options: JobOptions, idempotency_key: str | None) -> Job:
        if path.is_dir():
            with TemporaryDirectory() as scratch:
                archive = shutil.make_archive(f"{scratch}/{path.resolve().name}", "zip", path)
                return self.submit(Path(archive), options, idempotency_key)
        form = {
            name: value if isinstance(value, str) else json.dumps(value)
            for name, value in options.model_dump(exclude_defaults=True).items()
        }
        headers = {"Idempotency-Key": idempotency_key or uuid.uuid4().hex}
        files = {"file": (path.name, path.read_bytes())}
        status = self.fetch(JobStatus, "POST", "jobs", data=form, files=files, headers=headers)
        return _RemoteJob(self, status)

    def job(self, id: str) -> Job:
        return _RemoteJob(self, self.fetch(JobStatus, "GET", f"jobs/{quote(id, safe='')}"))

    def jobs(self) -> list[JobStatus]:
        return self.fetch(JobList, "GET", "jobs").jobs

    def systems(self) -> list[SystemInfo]:
        return self.fetch(SystemList, "GET", "systems").systems

    def upload_system(self, name: str, content: bytes) -> SystemInfo:
        path = f"systems/{quote(name, safe='')}"
        return self.fetch(SystemInfo, "PUT", path, data=content, headers=_JSON)

    def delete_system(self, name: str) -> None:
        self.send("DELETE", f"systems/{quote(name, safe='')}")

    def fetch(self, answer: type[Result], method: str, path: str, **arguments: Any) -> Result:
        return answer.model_validate_json(self.send(method, path, **arguments).content)

    def send(self, method: str, path: str, **arguments: Any) -> requests.Response:
        deadline, pause = time.monotonic() + self._patience, 0.25
        while not (response := self._send_once(method, path, arguments)).ok:
            error = self._error(response)
            asked = response.headers.get("Retry-After", "")
            pause = max(min(pause * 1.5, 5), int(asked) if asked.isdecimal() else 0)
            # A request that killed a worker may well kill the next.
            passing = response.status_code in _TRY_AGAIN and error.code != "worker_lost"
            if not passing or time.monotonic() + pause > deadline:
                raise error
            time.sleep(pause)
        return response

    def _send_once(self, method: str, path: str, arguments: dict[str, Any]) -> requests.Response:
        timeout = (_CONNECT_SECONDS, _READ_SECONDS)
        try:
            return self._session.request(
                method, f"{self._url}/v1/{path}", timeout=timeout, **arguments
            )
        except ValueError as error:
            message = f"{self._url!r} is not a usable address, or the API key is malformed."
            raise InvalidInput("invalid_url", message) from error
        except requests.RequestException as error:
            raise self.unreachable(error) from error

    def unreachable(self, cause: Exception) -> Unavailable:
        return Unavailable(
            "gateway_unreachable",
            f"No gateway answers at {self._url} ({type(cause).__name__}). Start one with "
            "`yueni serve`, or leave the URL out to work in process.",
        )

    def _error(self, response: requests.Response) -> YueniError:
        try:
            error = response.json()["error"]
            return error_for_status(response.status_code, error["code"], error["message"])
        except (ValueError, KeyError, TypeError):
            message = f"{self._url} answered {response.status_code}, and not as a gateway does."
            return error_for_status(response.status_code, "unexpected_answer", message)


class _RemoteJob(Job):
    def __init__(self, remote: Remote, status: JobStatus) -> None:
        self._remote = remote
        self._path = f"jobs/{status.id}"
        self.status = status

    def download(self, format: str | None = None) -> Iterator[bytes]:
        path = f"{self._path}/results"
        with self._remote.send("GET", path, params={"format": format}, stream=True) as response:
            try:
                yield from response.iter_content(2**16)
            except requests.RequestException as error:
                raise self._remote.unreachable(error) from error

    def score(self) -> Any:
        content = self._if_labelled("score")
        return content and find_task(self.status.task).score_type.model_validate_json(content)

    def summary(self) -> CheckSummary | None:
        if self.status.task != "check":
            return None
        return self._remote.fetch(CheckSummary, "GET", f"{self._path}/summary")

    def report(self) -> str | None:
        return self._if_labelled("report")

    def _if_labelled(self, part: str) -> str | None:
        try:
            return self._remote.send("GET", f"{self._path}/{part}").content.decode()
        except Conflict as error:
            if error.code == "no_labels":
                return None
            raise

    def cancel(self) -> None:
        self.status = self._remote.fetch(JobStatus, "POST", f"{self._path}/cancel")

    def delete(self) -> None:
        self.status = self._remote.fetch(JobStatus, "DELETE", self._path)

    def _advance(self) -> Iterator[JobStatus]:
        began = last_seen = time.monotonic()
        while not self.status.finished:
            # Short jobs are noticed at once, and long ones are not pestered.
            time.sleep(min(1, 0.02 + (time.monotonic() - began) / 100))
            try:
                self.status = self._remote.fetch(JobStatus, "GET", self._path)
                last_seen = time.monotonic()
            except Unavailable:
                if time.monotonic() - last_seen > _RESTART_SECONDS:
                    raise
            yield self.status
