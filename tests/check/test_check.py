import json
from contextlib import contextmanager
from pathlib import Path

import pytest
import requests
from pydantic_core import to_json

from benchmarks.answer_sets import twins
from yueni import Client
from yueni.check import CheckRequest, check
from yueni.engine import Engine
from yueni.engine.executor import DirectRunner
from yueni.errors import InvalidInput, TooLarge

pytestmark = pytest.mark.slow

KNOWN_LIMIT = pytest.mark.xfail(reason="The reader gets this wrong, as docs/check.md says")
BRIDGE = "The Skarvik Bridge opened in 1932.\nIt is painted green. 🌉 Six workers died building it."
PRICES = (
    "| Model | Battery | Price |\n|--|--|--|\n| Aero | 38 hours | $229 |\n| Mini | 9 hours | $99 |"
)
DOCUMENTS = [{"id": "bridge", "text": BRIDGE}, {"text": PRICES}]
ANSWER = """Hello! Here are the key points:

- **The Skarvik Bridge** opened in 1932 [1]. It is painted red.
- The price of the Mini is $99.
- The bridge has a museum.
"""
LABELS = ["no_claim", "no_claim", "entailment", "contradiction", "entailment", "neutral"]


def test_each_claim_gets_a_label_and_its_evidence():
    result = Client().check(DOCUMENTS, ANSWER)
    assert [claim.label for claim in result.claims] == LABELS
    assert (result.supported, result.outcome) == (False, "unsupported")
    assert result.score < 0.5
    texts = {"bridge": BRIDGE, "2": PRICES}
    for claim in result.claims:
        assert ANSWER[claim.start : claim.end] == claim.text
        assert all(texts[e.document][e.start : e.end] == e.text for e in claim.evidence)
        assert all(ANSWER[span.start : span.end] == span.text for span in claim.spans)
        assert bool(claim.spans) == (claim.label in ("neutral", "contradiction"))
    assert "red" in result.claims[3].spans[0].text
    assert "green" in result.claims[3].evidence[-1].text
    assert {each.document for each in result.claims[4].evidence} == {"2"}


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("The bridge is green.", "supported"),
        ("Sorry, I cannot help with that.", "no_claims"),
        ("```python\nprint(1)\n```", "no_claims"),
    ],
)
def test_outcomes_that_count_as_supported(answer, outcome):
    result = Client().check([BRIDGE], answer)
    assert (result.supported, result.outcome) == (True, outcome)
    assert result.score > 0.5


CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").open("rb")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_kinds_of_answer_that_are_easily_misread(case):
    result = Client().check(case["documents"], case["answer"], question=case.get("question"))
    assert result.supported == case["supported"]
    flagged = [claim.text for claim in result.claims if claim.spans]
    assert all(any(words in text for text in flagged) for words in case["wrong"])


@pytest.mark.parametrize("language", ["en", "ja"])
def test_accuracy_on_twins_keeps_its_floor(language):
    answers, client = twins(language)[::3], Client()
    right = [
        client.check(list(each.documents), each.text, question=each.question).supported
        == each.supported
        for each in answers
    ]
    assert sum(right) / len(right) >= 0.8


@pytest.mark.parametrize(
    ("question", "answer", "supported"),
    [
        ("Did the bridge ever open?", "Yes, in 1932.", True),
        ("Did the bridge ever open?", "Yes, in 1950.", False),
        ("Is the bridge red?", "No.", True),
        ("Is the bridge green?", "No.", False),
        ("How many workers died?", "Six", True),
        ("How many workers died?", "Nine", False),
        pytest.param("How many workers died?", "1932", False, marks=KNOWN_LIMIT),
        ("What did it cost?", "I'm sorry, I don't know.", True),
    ],
)
def test_short_answers(question, answer, supported):
    assert Client().check([BRIDGE], answer, question=question).supported == supported


@pytest.mark.parametrize(
    ("rule", "question", "allowed", "refused"),
    [
        ("Parcels of up to 12 kg go by post.", "Can I post a {} kg parcel?", 7, 19),
        ("Tenants must be 23 or older.", "I am {}. Can I be a tenant?", 31, 20),
        ("小包は12kgまで郵送できます。", "{}kgの小包は郵送できますか？", 7, 19),
        ("入居できるのは23歳以上の方です。", "{}歳ですが入居できますか？", 31, 20),
    ],
)
def test_a_reply_must_fit_the_figure_in_the_question(rule, question, allowed, refused):
    replies = ("Yes, you can.", "No, you cannot.")
    replies = replies if rule.isascii() else ("はい、できます。", "いいえ、できません。")
    found = [
        Client().check([rule], reply, question=question.format(figure)).supported
        for figure in (allowed, refused)
        for reply in replies
    ]
    assert found == [True, False, False, True]


@pytest.mark.parametrize(("often", "supported"), [("nightly", True), ("weekly", False)])
def test_every_clause_must_hold(often, supported):
    source = "All plans include encryption at rest. Backups run every night."
    answer = f"All plans are encrypted at rest, and backups run {often}."
    assert Client().check([source], answer).supported == supported


def test_japanese(japanese):
    answer = "こんにちは！白瀬大橋は1932年に開通しました【1】。\n・保証期間は5年間です。"
    result = Client().check(japanese, answer)
    assert [claim.label for claim in result.claims] == ["no_claim", "entailment", "contradiction"]
    assert [claim.evidence[-1].document for claim in result.claims[1:]] == ["3", "4"]


def test_a_threshold_makes_it_stricter():
    result = Client().check([BRIDGE], "The bridge is green.", threshold=1)
    assert not result.supported
    assert "threshold:1" in result.signature
    [claim] = result.claims
    assert {claim.label, *(span.label for span in claim.spans)} == {"neutral"}


@pytest.mark.parametrize(
    ("ending", "supported"),
    [
        (" For more details, see [our help page](https://example.com/help).", False),
        (" For more details, see [our terms](https://example.com/terms).", True),
        (" Apply on the [returns page](https://example.com/a/77).", True),
        (" Apply on the [returns page](https://example.com/a/7).", False),
        ("\n\nSources:\n- [Help page](https://example.com/help)", True),
    ],
)
def test_a_link_to_follow_must_be_in_the_sources(ending, supported):
    page = """<p>Refunds take five days. See the <a href="https://example.com/terms">terms</a>.
    You can apply on the <a href="https://example.com/a/77">returns page</a>.</p>"""
    assert Client().check([page], f"Refunds take five days.{ending}").supported == supported


@pytest.mark.parametrize(
    ("source", "answer", "supported"),
    [
        ("Launch\n- [x] Security review\n- [ ] Load test", "The load test is done.", False),
        ("Launch\n- [ ] Security review\n- [x] Load test", "The load test is done.", True),
        ("準備\n- [ ] 審査\n- [x] 負荷試験", "負荷試験は完了しています。", True),
        ("準備\n- [x] 審査\n- [ ] 負荷試験", "負荷試験は完了しています。", False),
        ("The load test has not been done yet.", "- [x] Load test", False),
        ("You must log your hours by Friday.", "- [ ] Log your hours by Friday", True),
        ("The Pro plan costs ~~$15~~ $12 a month.", "The Pro plan costs $15 a month.", False),
    ],
)
def test_ticks_and_struck_out_text(source, answer, supported):
    assert Client().check([source], answer).supported == supported


@pytest.mark.parametrize(
    ("source", "answer", "value"),
    [
        ("電気ケトルは3,980円です。", "電気ケトルは3,890円です。", "3,890"),
        ("It needs Python 3.10 or later.", "It needs Python 3.1 or later.", "3.1"),
        ("Pro costs $12 per month.", "| Plan | Price per year |\n|--|--|\n| Pro | $12 |", "12"),
    ],
)
def test_a_wrong_value_is_marked_whole(source, answer, value):
    spans = Client().check([source], answer).claims[-1].spans
    assert any(value in span.text for span in spans)


def test_accurate_signs_as_the_reader_that_ran():
    results = [Client().check([BRIDGE], "It is green.", system=s) for s in ("default", "accurate")]
    assert results[0] == results[1]


def test_another_system_judges_the_same_evidence():
    result = Client().check(DOCUMENTS, "The bridge is painted red.", system="neural")
    [claim] = result.claims
    evidence = " ".join(each.text for each in claim.evidence)
    verdict = Client().judge(evidence, claim.text, system="neural")
    assert claim.probabilities == pytest.approx(verdict.probabilities)


def test_the_documents_are_sent_once_for_all_claims():
    sent = []

    class Recording(DirectRunner):
        @contextmanager
        def session(self):
            with super().session() as session:
                start = session.start
                session.start = lambda key, call: (sent.append(call), start(key, call))
                yield session

    check(Engine(Recording()), CheckRequest(documents=[BRIDGE], answer=ANSWER))
    carried = to_json([column.values for call in sent for column in call.columns])
    assert carried.count(to_json(BRIDGE)) == 1


@pytest.mark.parametrize(
    ("documents", "answer", "error", "message"),
    [
        ([BRIDGE], " ", InvalidInput, "answer is empty"),
        (["a" * 1_000_001] * 2, "It opened.", TooLarge, "2,000,002 characters in the documents"),
        ([BRIDGE], "It opened \ud800.", InvalidInput, "valid [Uu]nicode"),
        ([BRIDGE], "It opened. " * 501, TooLarge, "501 sentences"),
    ],
    ids=["no answer", "long documents", "half a character", "long answer"],
)
def test_refusals(documents, answer, error, message):
    with pytest.raises(error, match=message):
        Client().check(documents, answer)


def test_http_answers_as_the_library_does(gateway):
    body = {"documents": [DOCUMENTS[0], PRICES], "answer": ANSWER}
    response = requests.post(f"{gateway}/v1/check", json=body)
    assert response.json() == Client().check(DOCUMENTS, ANSWER).model_dump()


def test_the_command_gates_a_pipeline(yueni, gateway, tmp_path):
    source = tmp_path / "bridge.txt"
    source.write_text(BRIDGE, "utf-8-sig")
    command = ("check", "--url", gateway, "--answer", "-")
    good = yueni(*command, source, "--question", "Is the bridge green?", "--json", input="Yes.")
    assert (good.returncode, json.loads(good.stdout)["supported"]) == (0, True)
    answer = "Six workers died. The bridge is painted red.\x1b[2J"
    bad = yueni(*command, source, input=answer)
    assert bad.returncode == 1
    assert f"{source}:2: It is painted green." in bad.stdout
    assert "\x1b" not in bad.stdout
    assert yueni(*command, tmp_path / "missing.txt", input="Yes.").returncode == 2
