import subprocess
import sys
import threading
from pathlib import Path

import pytest

from benchmarks.harness import free_port
from tests.cluster import kill, write_pairs
from yueni import Client, Unjudged, Verdict, YueniError

RITE = """<dataset type="bc">
<pair id="1" label="Y"><t1>花子は大学で化学を教える。</t1><t2>花子は化学を教える。</t2></pair>
<pair id="2" label="N"><t1>太郎は東京に住んでいる。</t1><t2>次郎は海で泳いだ。</t2></pair>
</dataset>"""


def test_any_number_of_pairs_come_back_in_order_and_go_into_pandas(sample):
    pairs = ((f"a {n}", "a" if n != 1200 else "") for n in range(1, 1502))
    results = Client(sample.url).judge_many(pairs, system="sample")
    assert [result.id for result in results] == [str(n) for n in range(1, 1502)]
    assert isinstance(results[0], Verdict) and isinstance(results[1199], Unjudged)
    frame = results.to_pandas()
    assert frame["probabilities.entailment"].sum() == 1500
    assert frame["error.code"].dropna().tolist() == ["empty_text"]


def test_errors_carry_the_gateways_message(sample):
    with pytest.raises(YueniError, match="no system named 'nope'") as raised:
        Client(sample.url).judge("a", "a", system="nope")
    assert (raised.value.status, raised.value.code) == (422, "unknown_system")
    with pytest.raises(YueniError, match="yueni serve"):
        Client(f"http://127.0.0.1:{free_port()}").judge("a", "a")
    with pytest.raises(YueniError, match=r"Pair 2: .*hypothesis"):
        Client(sample.url).judge_many([("a", "b"), {"premise": "a"}])


def test_a_proxy_gets_nothing_that_is_meant_for_this_machine(sample, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for url in (sample.url, f"localhost:{sample.port}"):
        assert Client(url).judge("a", "a", system="sample").label == "entailment"


def test_it_waits_out_a_missing_worker(cluster):
    kill(cluster.start_all().worker)
    threading.Timer(0.5, cluster.start_worker).start()
    assert Client(cluster.url, patience=60).judge("a", "a", system="sample").label == "entailment"


def test_a_job_is_listed_saved_and_removed(sample, tmp_path):
    client = Client(sample.url)
    job = client.submit(write_pairs(tmp_path / "in.jsonl", ["a", "b"]), system="sample").wait()
    assert job.id in [status.id for status in client.jobs()]
    assert job.score() is None
    client.job(job.id).save(tmp_path / "out.csv")
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 3
    job.delete()
    assert job.id not in [status.id for status in client.jobs()]


@pytest.mark.parametrize("system", ["default", "rite-vote", "majority:neural,rite-ngram,rite-mt"])
def test_a_gateway_and_this_process_agree(gateway, tmp_path, system):
    path = tmp_path / "rite.xml"
    path.write_text(RITE)
    served, local = (Client(url).submit(path, system=system).wait() for url in (gateway, None))
    assert served.results() == local.results()
    assert served.score() == local.score()


@pytest.mark.slow
def test_a_running_job_keeps_the_trained_system_that_it_began_with(cluster, tmp_path):
    cluster.environment["YUENI_SERVICES"] = "tokenization,lexical"
    client = Client(cluster.start_all().url)
    path, flipped = tmp_path / "rite.xml", tmp_path / "flipped.xml"
    path.write_text(RITE)
    flipped.write_text(RITE.translate(str.maketrans("YN", "NY")))
    client.train(path, system="rite-exam", name="mine").wait()
    client.train(flipped, system="rite-exam").wait().save(tmp_path / "flipped.system")

    kill(cluster.worker)
    began = client.submit(path, system="mine")
    client.upload_system("mine", tmp_path / "flipped.system")
    kill(cluster.gateway)
    cluster.redis.flushall()
    cluster.start_gateway()
    cluster.start_worker("lexical")

    assert began.wait().score().accuracy == 1
    assert client.submit(path, system="mine").wait().score().accuracy == 0
    by_path = client.submit(path, system=str(tmp_path / "flipped.system"))
    assert by_path.wait().score().accuracy == 0
    client.delete_system("mine")
    assert "mine" not in [system.name for system in client.systems()]


def test_importing_the_client_loads_nothing_heavy():
    heavy = "{'numpy', 'celery', 'flask', 'openvino', 'spacy', 'sklearn', 'lxml', 'pandas'}"
    code = f"import sys; from yueni import Client; print({heavy} & sys.modules.keys())"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=Path.home(), text=True)
    assert printed.strip() == "set()"


def test_every_system_that_is_listed_for_pairs_is_ready(gateway):
    ready = {each.name for each in Client(gateway).systems() if each.ready}
    assert {"default", "accurate"} <= ready
