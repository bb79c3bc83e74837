"""Downloads from a conda channel on loopback that stalls and fails."""

import asyncio
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from yueni.errors import Unavailable
from yueni.resources import conda

ARCHIVE = b"plain data" * 100
RECORD = {
    "name": "data",
    "version": "1",
    "build": "0",
    "build_number": 0,
    "sha256": hashlib.sha256(ARCHIVE).hexdigest(),
}
FILES = {
    "/noarch/repodata.json": json.dumps({"packages": {"data-1-0.tar.bz2": RECORD}}).encode(),
    "/noarch/data-1-0.tar.bz2": ARCHIVE,
}


@pytest.fixture
def faults(monkeypatch):
    """What goes wrong with each of the next requests for the archive."""
    planned, over = [], threading.Event()

    class Channel(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200 if self.path in FILES else 404)
            self.send_header("Content-Length", str(len(FILES.get(self.path, b""))))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            content = FILES.get(self.path, b"")
            fault = planned.pop(0) if planned and content is ARCHIVE else None
            self.wfile.write(content[:10] if fault else content)
            if fault == "stall":
                over.wait()

    with ThreadingHTTPServer(("127.0.0.1", 0), Channel) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(conda, "CHANNEL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(conda, "RETRY_PAUSES", (0, 0))
        monkeypatch.setattr(conda, "STALL_SECONDS", 1)
        yield planned
        over.set()
        server.shutdown()


def fetch(folder):
    with conda.data_from_conda_forge("data", "noarch", folder) as archive:
        return archive.read_bytes()


def test_a_download_works_inside_a_running_event_loop(faults, tmp_path):
    async def in_a_notebook():
        return fetch(tmp_path)

    assert asyncio.run(in_a_notebook()) == ARCHIVE


def test_a_download_that_stalls_is_tried_again(faults, tmp_path):
    faults.append("stall")
    assert fetch(tmp_path) == ARCHIVE


def test_a_download_that_keeps_breaking_off_ends_with_the_fix(faults, tmp_path):
    faults += ["break"] * 3
    with pytest.raises(Unavailable, match="yueni fetch"):
        fetch(tmp_path)
