import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.cluster import SAMPLE
from yueni import limits


def error_of(response):
    body = response.json()
    assert body.keys() == {"error"} and body["error"].keys() == {"code", "message"}
    return response.status_code, body["error"]["code"], body["error"]["message"]


def test_two_branches_join_and_their_shared_stage_runs_once(sample, yueni):
    premise, hypothesis = "once a b c", "a b x y"
    verdict = sample.judge(premise, hypothesis).json()
    assert verdict["probabilities"] == {"entailment": 0.5, "neutral": 0.25, "contradiction": 0.25}
    assert sample.seen().count(premise) == 1

    in_process = yueni("judge", premise, hypothesis, "--system", "sample", "--json", **SAMPLE)
    assert json.loads(in_process.stdout) == verdict


def test_a_batch_keeps_order_and_puts_errors_in_place(sample):
    premises = ["twice a", "REFUSE", " ", "twice a", "b"]
    pairs = [{"premise": premise, "hypothesis": "a"} for premise in premises]
    pairs[0]["id"] = 70
    body = {"pairs": pairs, "system": "sample", "scheme": "two-way"}
    verdicts = sample.post("/v1/judge/batch", json=body).json()["verdicts"]
    assert [(each["id"], each.get("label") or each["error"]["code"]) for each in verdicts] == [
        ("70", "entailment"),
        ("2", "refused"),
        ("3", "empty_text"),
        ("4", "entailment"),
        ("5", "no_entailment"),
    ]
    assert sample.seen().count("twice a") == 1


@pytest.mark.parametrize(
    ("premise", "hypothesis", "five_way", "four_way"),
    [
        ("a b c", "a", "forward", "forward"),
        ("a", "a b c", "reverse", "independence"),
        ("a b", "b a", "bidirectional", "bidirectional"),
        ("a", "b", "independence", "independence"),
    ],
)
def test_directed_schemes_judge_both_ways(sample, premise, hypothesis, five_way, four_way):
    for scheme, label in (("five-way", five_way), ("four-way", four_way)):
        verdict = sample.judge(premise, hypothesis, scheme=scheme).json()
        assert verdict["label"] == label
        assert sum(verdict["probabilities"].values()) == pytest.approx(1)


def test_a_threshold_moves_the_label_and_the_signature(sample):
    lenient, strict = (sample.judge("a b", "a b c", threshold=at).json() for at in (0.6, 0.7))
    assert (lenient["label"], strict["label"]) == ("entailment", "contradiction")
    assert "threshold:0.7" in strict["signature"]


def test_a_member_votes_as_it_would_answer_alone(sample):
    pair = ("a b c d", "a b x y z")
    assert sample.judge(*pair).json()["label"] == "entailment"
    for system in ("sample", "all:sample,sample"):
        assert (
            sample.judge(*pair, system=system, scheme="two-way").json()["label"] == "no_entailment"
        )


def test_language_codes_are_made_plain_and_belong_to_the_whole_batch(sample):
    assert [sample.judge("a", language=code).json()["language"] for code in ("JP", "en-GB")] == [
        "ja",
        "en",
    ]
    pairs = [{"premise": "a", "hypothesis": "a", "language": "ja"}]
    assert "whole batch" in error_of(sample.post("/v1/judge/batch", json={"pairs": pairs}))[2]


def test_a_failed_member_fails_the_vote(sample):
    assert len(sample.judge("a", system="any:sample,sample").json()["votes"]) == 2
    _, code, message = error_of(sample.judge("REFUSE", system="any:sample,sample"))
    assert (code, message) == ("refused", "sample: This pair is refused.")


@pytest.mark.parametrize(
    ("changes", "code", "named"),
    [
        ({"premise": ""}, "empty_text", "premise"),
        ({"hypothesis": 3}, "invalid_request", "hypothesis"),
        ({"hypothesis": "x" * 10_001}, "hypothesis_too_long", "10,000"),
        ({"premise": "a " * 6000, "scheme": "five-way"}, "premise_too_long", "both directions"),
        ({"system": "nope"}, "unknown_system", "nope"),
        ({"system": "all:sample"}, "invalid_system", "all:"),
        ({"system": "rite-mc"}, "untrained_system", "yueni train"),
        ({"system": "lexical", "scheme": "three-way"}, "unsupported_scheme", "three-way"),
        ({"system": "lexical", "threshold": 0.5}, "unsupported_threshold", "lexical"),
        ({"system": "mean:lexical,sample"}, "invalid_system", "lexical"),
        ({"system": "proof", "language": "ja"}, "unsupported_language", "translated:proof"),
        ({"scheme": "six-way"}, "invalid_request", "scheme"),
        ({"sytem": "neural"}, "invalid_request", "sytem"),
    ],
)
def test_bad_input_is_named(sample, changes, code, named):
    status, given_code, message = error_of(sample.judge(**{"premise": "a"} | changes))
    assert (status, given_code) == (422, code)
    assert named in message


@pytest.mark.parametrize(
    "body", [b"{", b"\xff", b"[" * 100_000, b'{"premise": "\\ud800"}'], ids=range(4)
)
def test_broken_json_is_refused(sample, body):
    assert error_of(sample.post("/v1/judge", data=body))[:2] == (400, "invalid_json")


def test_limits_are_refused(sample):
    pairs = [{"premise": "a", "hypothesis": "a"}] * (limits.BATCH_PAIRS + 1)
    assert "1000" in error_of(sample.post("/v1/judge/batch", json={"pairs": pairs}))[2]
    with requests.Session() as session:
        request = requests.Request("POST", f"{sample.url}/v1/judge", data=b"{}").prepare()
        request.headers["Content-Length"] = str(limits.BODY_BYTES + 1)
        assert error_of(session.send(request, timeout=30))[:2] == (413, "too_large")


def test_unknown_paths_and_methods_have_the_error_shape(sample):
    assert error_of(sample.get("/v2/judge"))[:2] == (404, "not_found")
    assert error_of(sample.get("/v1/judge"))[:2] == (405, "method_not_allowed")


def test_64_clients_get_their_own_replies_even_beside_a_failing_one(sample):
    def ask(number):
        if number % 50 == 7:
            return sample.judge("RAISE").status_code
        hypothesis = " ".join(["a"] + ["b"] * number)
        verdict = sample.judge("a", hypothesis, id=f"c{number}").json()
        return verdict["id"], verdict["probabilities"]["entailment"]

    with ThreadPoolExecutor(64) as clients:
        answers = list(clients.map(ask, range(256)))
    assert answers == [500 if n % 50 == 7 else (f"c{n}", 1 / (n + 1)) for n in range(256)]
