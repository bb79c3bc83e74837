import pytest

from yueni_cli.redis_server import find_redis_server


@pytest.mark.parametrize(
    ("name", "printed", "used"),
    [
        ("redis-server", "Redis server v=6.0.16 sha=00000000:0", False),
        ("redis-server", "Redis server v=6.2.0 sha=00000000:0", True),
        ("redis-server", "Redis server v=10.0.0 sha=00000000:0", True),
        ("valkey-server", "Valkey server v=8.1.1 sha=00000000:0", True),
        ("redis-server", "command not found", False),
    ],
)
def test_a_server_on_the_path_is_used_if_new_enough(tmp_path, monkeypatch, name, printed, used):
    (tmp_path / "cache/redis-server").mkdir(parents=True)
    monkeypatch.setenv("YUENI_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    program = tmp_path / name
    program.write_text(f"#!/bin/sh\necho '{printed}'\n")
    program.chmod(0o755)
    assert (find_redis_server() == str(program)) == used
