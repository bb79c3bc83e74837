import logging
import time
from contextlib import suppress

import pytest
from flask import request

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
from yueni_translation import libretranslate, patience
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


def choking_on(text, reply):
    return lambda: reply() if text in request.get_data(as_text=True) else None


@every_vendor
def test_a_text_that_always_draws_a_server_error_fails_alone(vendor):
    vendor.intercept = choking_on("毒", lambda: ({}, 500))
    others = [f"{number}猫" for number in range(20)]
    results = translate(vendor, *others[:7], "毒", *others[7:])
    assert "HTTP 500 each time on this text" in results.pop("毒").message
    assert results == {text: english(text) for text in others}


@pytest.mark.slow
def test_a_text_that_always_times_out_fails_alone(vendor):
    vendor.intercept = choking_on("毒", lambda: time.sleep(1))
    results = translate(vendor, "猫", "毒", translator_timeout=0.3)
    assert "ReadTimeout" in results["毒"].message
    assert results["猫"] == english("猫")


def test_a_text_that_brings_the_server_down_is_found_over_several_tries(vendor, monkeypatch):
    monkeypatch.setattr(patience, "JOB_SECONDS", 0.1)

    def crash():
        vendor.script = [({}, 502)]
        return {}, 502

    vendor.intercept = choking_on("毒", crash)
    service, results = connect(vendor), {}
    for _ in range(12):
        with suppress(Unavailable):
            results = service.translate(["猫", "毒", "犬"], "ja", urgent=False)
    assert results.pop("毒").code == "translation_failed"
    assert results == {text: english(text) for text in "猫犬"}


def test_an_outage_blames_no_text_and_is_not_hammered(vendor, monkeypatch):
    monkeypatch.setattr(patience, "JOB_SECONDS", 0.1)
    vendor.intercept = lambda: ({}, 503)
    service, texts = connect(vendor, translator_concurrency=1), [f"{n}猫" for n in range(500)]
    for _ in range(6):
        with pytest.raises(Unavailable):
            service.translate(texts, "ja", urgent=False)
    assert len(vendor.request_times) == 7
    vendor.intercept = lambda: None
    assert service.translate(texts, "ja", urgent=False) == {x: english(x) for x in texts}


def completion(content, finish="stop"):
    return {"choices": [{"message": {"content": content}, "finish_reason": finish}]}


@pytest.mark.parametrize("vendor", ["openai"], indirect=True)
@pytest.mark.parametrize(
    ("text", "reply", "expected"),
    [
        *[("猫", completion("A cat", finish), "A cat") for finish in ("eos", "eos_token", "end")],
        ("猫", completion("<think>\nIt is a noun.\n</think>\n\nA cat"), "A cat"),
        ("猫", completion("It is a noun.</think>A cat"), "A cat"),
        ("</think>と書く", completion("Write </think>"), "Write </think>"),
        ("</think>と書く", completion("<think>A tag.</think>Write </think>"), "Write </think>"),
        ("猫", completion("<think>It is a"), None),
        ("猫", completion("<think>It is a noun.</think>"), None),
        ("猫", completion("A", "content_filter"), None),
    ],
)
def test_only_a_models_finished_answer_is_the_translation(vendor, text, reply, expected):
    vendor.script = [reply]
    result = translate(vendor, text)[text]
    assert result == expected if expected else result.code == "translation_failed"


@pytest.mark.parametrize("vendor", ["openai", "azure"], indirect=True)
@pytest.mark.parametrize("error", [{"code": 502}, {"code": "429"}, {"message": "Busy"}, "Busy"])
def test_an_error_in_a_200_is_retried(vendor, error):
    vendor.script = [{"error": error}]
    assert translate(vendor, "猫") == {"猫": english("猫")}


@pytest.mark.parametrize("vendor", ["openai"], indirect=True)
def test_a_lasting_error_in_a_200_is_named(vendor):
    vendor.script = [{"error": {"code": 401}}, {"error": {"code": "insufficient_quota"}}]
    assert "YUENI_TRANSLATOR_KEY" in translate(vendor, "猫")["猫"].message
    assert "quota is spent" in translate(vendor, "猫")["猫"].message


@pytest.mark.parametrize("vendor", ["openai"], indirect=True)
@pytest.mark.parametrize("ending", ["?api-version=1", "/?api-version=1"])
def test_a_base_address_keeps_its_query(vendor, ending):
    vendor.intercept = lambda: None if request.args.get("api-version") == "1" else ({}, 404)
    assert translate(vendor, "猫", translator_url=vendor.url + ending) == {"猫": english("猫")}


@every_vendor
def test_a_local_translator_is_reached_directly_and_with_its_own_key(vendor, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login someone password other\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    with running(vendor.name) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        assert translate(vendor, "猫") == {"猫": english("猫")}
    assert (len(vendor.request_times), proxy.request_times) == (1, [])


@pytest.mark.parametrize("vendor", ["libretranslate"], indirect=True)
def test_libretranslate_leaves_case_and_marks_as_the_model_gave_them(vendor):
    texts = ["NHKが東京で森を取材した。", "A<B &amp; <b>猫</b>"]
    assert translate(vendor, *texts) == {text: english(text) for text in texts}


@pytest.mark.parametrize("vendor", ["libretranslate"], indirect=True)
def test_libretranslates_limit_is_learnt_from_one_refusal(vendor, monkeypatch):
    monkeypatch.setitem(libretranslate._SECONDS, "minute", 0.4)
    sent, offences = [], []

    def limit():
        now = time.monotonic()
        is_over = sum(now - each < 0.3 for each in sent) >= 32
        sent.extend([now] * len(request.json["q"]))
        if is_over or not offences:
            offences.append(now)
            return {"error": "Slowdown: 32 per 1 minute"}, 429
        return None

    vendor.intercept = limit
    texts = [f"{number}猫" for number in range(80)]
    assert translate(vendor, *texts) == {text: english(text) for text in texts}
    assert len(offences) == 1


@pytest.mark.parametrize("vendor", ["libretranslate"], indirect=True)
def test_a_ban_is_called_a_ban_and_waited_out(vendor):
    vendor.script = [({"error": "Too many request limits violations"}, 403)]
    with pytest.raises(Unavailable, match="banned this address"):
        translate(vendor, "猫")


@pytest.mark.slow
def test_a_job_outlasts_an_outage_and_a_text_that_the_vendor_cannot_bear(vendor, tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text(
        "premise\thypothesis\n猫がいる\t猫がいる\n猫がいる\t犬がいる\n毒\t猫がいる\n",
        encoding="utf-8",
    )
    variables = {f"YUENI_{name.upper()}": value for name, value in vendor.settings().items()}
    with serving("translation", "tokenization", "lexical", **variables) as stack:
        client = Client(stack.url, patience=0)
        vendor.script = [({}, 503, {"Retry-After": "5"})]
        with pytest.raises(Unavailable, match="translator deepl"):
            client.judge("猫がいる", "猫がいる", system="rite-vote")
        vendor.intercept = choking_on("毒", lambda: ({}, 500))
        *results, failed = client.submit(path, system="rite-mt").wait(progress=False).results()
    assert [verdict.label for verdict in results] == ["entailment", "no_entailment"]
    assert failed.error.code == "translation_failed"
