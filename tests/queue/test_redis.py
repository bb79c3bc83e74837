"""Texts go to the Redis that YUENI_REDIS_URL names, and touch nothing else in it."""

import subprocess

import pytest
from kombu.exceptions import OperationalError

from benchmarks.harness import free_port
from tests.cluster import eventually
from yueni.errors import InvalidInput
from yueni.queue.broker import RUN_STAGE, connect
from yueni.queue.consumer import create_celery
from yueni.queue.redis_url import configured_redis_url


def start_redis(cluster, *options):
    cluster.start_redis(*options)
    eventually((cluster.folder / "redis.sock").exists)


def send(url):
    with create_celery(url) as celery, celery.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)
        celery.send_task(RUN_STAGE, queue="trial", connection=connection)


@pytest.mark.parametrize(
    "url",
    [
        "redis://:open/sesame@127.0.0.1/0",
        "redis://:123/sesame@127.0.0.1/0",
        "redis://user:123?sesame@127.0.0.1",
        "redis://:123#sesame@127.0.0.1",
        "redis://:[sesame]@127.0.0.1",
        "unix://:open/sesame@/tmp/redis.sock",
        "redis://127.0.0.1/sesame",
        "redis://127.0.0.1?pasword=sesame",
        "amqp://:sesame@127.0.0.1",
    ],
)
def test_a_url_that_would_be_misread_is_refused_without_being_shown(url, monkeypatch):
    monkeypatch.setenv("YUENI_REDIS_URL", url)
    with pytest.raises(InvalidInput, match="%2F") as refusal:
        configured_redis_url()
    assert "sesame" not in refusal.value.message


def test_celery_and_redis_py_reach_the_same_database(cluster, monkeypatch):
    port = free_port()
    start_redis(cluster, "--port", str(port), "--bind", "127.0.0.1", "--requirepass", "a/b;c@d")
    for url in (
        f"redis://:a%2Fb;c@d@127.0.0.1:{port}/1",
        f"redis://:a%2Fb%3Bc%40d@127.0.0.1:{port}?db=2",
        f"unix://:a%2Fb;c%40d@{cluster.folder}/redis.sock?db=3",
        f"unix://{cluster.folder}/redis.sock?db=4&password=a/b%3Bc@d",
    ):
        monkeypatch.setenv("YUENI_REDIS_URL", url)
        send(configured_redis_url())
        assert connect(url).llen("yueni:trial") == 1


def test_celery_verifies_the_servers_certificate(cluster):
    key, certificate, port = cluster.folder / "key", cluster.folder / "certificate", free_port()
    subprocess.run(
        f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {key} "
        f"-out {certificate} -subj /CN=localhost -addext subjectAltName=DNS:localhost".split(),
        check=True,
    )
    tls = f"--tls-port {port} --tls-cert-file {certificate} --tls-key-file {key}"
    start_redis(cluster, *tls.split(), "--tls-auth-clients", "no", "--bind", "127.0.0.1")
    for url in (f"localhost:{port}", f"127.0.0.1:{port}?ssl_ca_certs={certificate}"):
        with pytest.raises(OperationalError, match="certificate verify failed"):
            send(f"rediss://{url}")
    assert not cluster.redis.keys()
    send(f"rediss://localhost:{port}?ssl_ca_certs={certificate}")
    assert cluster.redis.llen("yueni:trial") == 1


@pytest.mark.slow
def test_yueni_keeps_to_its_own_keys_and_names_the_rights_that_it_lacks(cluster):
    start_redis(cluster)
    grant = ("ACL", "SETUSER", "yueni")
    rights = ("on", ">secret", "resetchannels", "~yueni:*", "+@all", "-@dangerous")
    cluster.redis.execute_command(*grant, *rights)
    another_application = f"redis+socket://{cluster.folder}/redis.sock?virtual_host=5"
    cluster.environment |= {
        "YUENI_REDIS_URL": f"unix://yueni:secret@{cluster.folder}/redis.sock",
        "CELERY_BROKER_URL": another_application,
        "CELERY_BROKER_WRITE_URL": another_application,
        "CELERY_RESULT_BACKEND": "nothing://",
        "DJANGO_SETTINGS_MODULE": "nothing",
    }
    cluster.start_gateway()
    assert cluster.start_worker().wait(60) == 2
    assert "&yueni:*" in cluster.log.read_text()
    assert "&yueni:*" in eventually(lambda: cluster.get("/readyz").text)

    cluster.redis.execute_command(*grant, "&yueni:*")
    cluster.start_worker()
    assert cluster.wait_until_ready().judge("a").ok
    assert "label" in cluster.results(cluster.submit(["a"]))[0]
    assert "yueni_queue_depth{" in cluster.get("/metrics").text
    assert list(cluster.redis.info("keyspace")) == ["db0"]
    assert {entry["reason"] for entry in cluster.redis.acl_log()} == {"channel"}
