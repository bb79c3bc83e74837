import logging
import time

import pytest

from benchmarks.harness import serving
from tests.services.translation.vendors import (
    CONTRACTS,
    KEY,
    QUOTA_REPLIES,
    REFUSED,
    english,
    running,
)
from yueni import Client
from yueni.errors import Unavailable, YueniError
from yueni_translation import patience
from yueni_translation.service import open_service
from yueni_translation.settings import TranslationSettings

every_vendor = pytest.mark.parametrize("vendor", CONTRACTS, indirect=True)


@pytest.fixture
def vendor(request, tmp_path, monkeypatch):
    monkeypatch.setenv("YUENI_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(patience, "URGENT_SECONDS", 0.1)
    with running(getattr(request, "param", "deepl")) as started:
        yield started


def connect(vendor, **changes):
    return open_service(TranslationSettings(**vendor.settings(**changes)))


def translate(vendor, *texts, urgent=False, **changes):
    return connect(vendor, **changes).translate(texts, "ja", urgent=urgent)


@pytest.mark.parametrize(
    ("vendor", "count", "length", "requests"),
    [
        ("azure", 1_100, 0, 2),
        ("azure", 40, 1_900, 8),
        ("deepl", 120, 0, 3),
        ("deepl", 40, 1_900, 2),
        ("libretranslate", 40, 0, 3),
        ("openai", 5, 0, 5),
    ],
    indirect=["vendor"],
)
def test_texts_are_packed_by_count_and_size_and_sent_once(vendor, count, length, requests):
    texts = [f"{number}{'語' * length}" for number in range(count)]
    assert translate(vendor, *texts, *texts) == {text: english(text) for text in texts}
    assert len(vendor.request_times) == requests


def test_a_long_text_is_cut_between_sentences_and_nothing_is_lost(vendor):
    first, second = "猫" * 1_500 + "。", "犬" * 1_500 + "。"
    assert (
        translate(vendor, first + second)[first + second] == f"{english(first)} {english(second)}"
    )


@every_vendor
def test_a_refused_text_fails_alone_and_is_not_cached(vendor):
    results = translate(vendor, "猫", REFUSED, "犬", "鳥")
    assert results.pop(REFUSED).code == "translation_failed"
    assert results == {text: english(text) for text in ("猫", "犬", "鳥")}
    vendor.request_times.clear()
    assert translate(vendor, REFUSED)[REFUSED].code == "translation_failed"
    assert len(vendor.request_times) == 1


@every_vendor
def test_a_bad_key_is_tried_once_and_never_shown(vendor, caplog):
    caplog.set_level(logging.DEBUG)
    texts = [f"{number}猫" for number in range(1_200)]
    results = translate(vendor, *texts, translator_key="wrong-key", translator_concurrency=1)
    [message] = {problem.message for problem in results.values()}
    assert "YUENI_TRANSLATOR_KEY" in message
    assert "wrong-key" not in message + caplog.text
    assert len(vendor.request_times) == 1


@pytest.mark.parametrize("vendor", QUOTA_REPLIES, indirect=True)
def test_spent_quota_is_not_retried(vendor):
    vendor.script = [QUOTA_REPLIES[vendor.name]]
    assert "quota is spent" in translate(vendor, "猫")["猫"].message
    assert len(vendor.request_times) == 1


@pytest.mark.parametrize(
    ("vendor", "changes", "fix"),
    [
        ("libretranslate", {"translator_key": None}, "YUENI_TRANSLATOR_KEY"),
        ("openai", {"translator_model": "other"}, "YUENI_TRANSLATOR_MODEL"),
        ("azure", {"translator_region": None}, "YUENI_TRANSLATOR_REGION"),
    ],
    indirect=["vendor"],
)
def test_a_wrong_setting_is_named(vendor, changes, fix):
    assert fix in translate(vendor, "猫", **changes)["猫"].message


@every_vendor
def test_a_server_error_is_retried(vendor):
    vendor.script = [({}, 503)]
    assert translate(vendor, "猫") == {"猫": english("猫")}


def test_retry_after_binds_later_calls_too_but_keeps_no_caller_waiting(vendor):
    vendor.script = [({}, 429, {"Retry-After": "1"})]
    service = connect(vendor)
    for _ in range(2):
        with pytest.raises(Unavailable):
            service.translate(["猫"], "ja", urgent=True)
    assert service.translate(["猫"], "ja", urgent=False) == {"猫": english("猫")}
    first, second = vendor.request_times
    assert second - first >= 1


def test_a_silent_server_times_out(vendor):
    vendor.delay = 0.5
    with pytest.raises(Unavailable, match="ReadTimeout"):
        translate(vendor, "猫", urgent=True, translator_timeout=0.05)


@pytest.mark.parametrize(
    "reply",
    [
        "<html>Sign in</html>",
        {"translations": []},
        {"translations": [{"text": None}]},
        {"translations": [{"text": " "}]},
        ("", 307, {"Location": "/v2/translate"}),
    ],
)
def test_a_reply_outside_the_contract_is_an_error_and_never_a_guess(vendor, reply):
    vendor.script = [reply]
    assert translate(vendor, "猫")["猫"].code == "translation_failed"


def test_the_cache_outlives_the_process_and_keeps_back_ends_apart(vendor):
    translate(vendor, "猫")
    assert translate(vendor, "猫") == {"猫": english("猫")}
    assert len(vendor.request_times) == 1
    with running("azure") as other:
        translate(other, "猫")
        assert len(other.request_times) == 1


@pytest.mark.parametrize("days", [0, 1e-9])
def test_the_cache_expires_or_is_off(vendor, days):
    for _ in range(2):
        translate(vendor, "猫", translation_cache_days=days)
        time.sleep(0.01)
    assert len(vendor.request_times) == 2


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"translator": "bing"}, "choose from azure, deepl, gloss"),
        ({"translator_key": None}, "needs YUENI_TRANSLATOR_KEY"),
        ({"translator_key": f"{KEY}\nx"}, "a character that no key has"),
        ({"translator": "openai", "translator_model": None}, "needs YUENI_TRANSLATOR_MODEL"),
        ({"translator": "libretranslate", "translator_url": None}, "needs YUENI_TRANSLATOR_URL"),
    ],
)
def test_incomplete_settings_are_refused_at_the_start(vendor, changes, cause):
    with pytest.raises(YueniError, match=cause):
        connect(vendor, **changes)


@pytest.mark.slow
def test_a_job_outlasts_an_outage_that_fails_a_waiting_caller(vendor, tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text(
        "premise\thypothesis\n猫がいる\t猫がいる\n猫がいる\t犬がいる\n", encoding="utf-8"
    )
    variables = {f"YUENI_{name.upper()}": value for name, value in vendor.settings().items()}
    with serving("translation", "tokenization", "lexical", **variables) as stack:
        client = Client(stack.url, patience=0)
        vendor.script = [({}, 503, {"Retry-After": "5"})]
        with pytest.raises(Unavailable, match="translator deepl"):
            client.judge("猫がいる", "猫がいる", system="rite-vote")
        results = client.submit(path, system="rite-mt").wait(progress=False).results()
    assert [verdict.label for verdict in results] == ["entailment", "no_entailment"]
