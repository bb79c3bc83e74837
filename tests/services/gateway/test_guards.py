import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.harness import free_port
from tests.cluster import eventually


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Host": "rebound.example"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_sites_page_cannot_drive_a_loopback_gateway(sample, headers):
    assert sample.judge("a", headers=headers).status_code == 403
    assert sample.get("/v1/jobs", headers=headers).status_code == 403


def test_the_gateways_own_page_can(sample):
    assert sample.judge("a", headers={"Origin": sample.url, "Sec-Fetch-Site": "same-origin"}).ok


def test_a_request_cannot_name_a_path(sample, tmp_path):
    path = tmp_path / "mine.system"
    path.write_text("{}")
    assert sample.judge("a", system=str(path)).json()["error"]["code"] == "unknown_system"


def test_listening_beyond_loopback_needs_a_key(yueni):
    refused = yueni("serve", "--host", "0.0.0.0", "--port", free_port())
    assert refused.returncode == 2
    assert "YUENI_API_KEY" in refused.stderr


def test_a_key_is_required_and_overload_is_refused(cluster, yueni):
    cluster.environment |= {"YUENI_API_KEY": "open-sesame", "YUENI_MAX_REQUESTS": "2"}
    cluster.start_all()
    key = {"Authorization": "Bearer open-sesame"}
    assert cluster.judge("a").status_code == 401
    assert cluster.judge("a", headers={"Authorization": "Bearer guess"}).status_code == 401
    assert cluster.get("/metrics").status_code == 401
    netrc = cluster.folder / "netrc"
    netrc.write_text("default login someone password other")
    listed = yueni("jobs", "--url", cluster.url, YUENI_API_KEY="open-sesame", NETRC=str(netrc))
    assert listed.returncode == 0

    with ThreadPoolExecutor(6) as clients:
        asked = [clients.submit(cluster.judge, "HOLD", headers=key) for _ in range(6)]
        eventually(lambda: sum(each.done() for each in asked) == 4)
        assert cluster.get("/metrics", headers=key).ok
        (cluster.folder / "seen.release").touch()
    answers = [each.result() for each in asked]
    assert {answer.status_code for answer in answers} == {200, 429}
    assert all(answer.ok or answer.headers["Retry-After"] for answer in answers)
    assert "sesame" not in cluster.log.read_text()


def test_a_request_id_follows_a_request_across_services(sample):
    sample.judge("a", headers={"X-Request-ID": "trace-me"})

    def services():
        lines = [line for line in sample.log.read_text().splitlines() if "trace-me" in line]
        return {json.loads(line)["service"] for line in lines}

    eventually(lambda: services() == {"gateway", "sample"})
    metrics = sample.get("/metrics").text
    for name in ("queue_depth{", "stage_seconds_bucket{", 'pairs_total{source="request"}'):
        assert f"yueni_{name}" in metrics
