import pytest

from yueni import Client

pytestmark = pytest.mark.slow

FIRST = "The Varda lighthouse was built by Olaf Nygaard."
MIDDLE = "The physician purchased an automobile."
LAST = "Olaf Nygaard was born in Tromsø. The museum ferry does not run on Sundays."
FIRST_JA = "岬の灯台は大野正一が建てた。"
MIDDLE_JA = "その医師は乗用車を購入した。"
LAST_JA = "大野正一は函館で生まれた。博物館行きの船は日曜日には運航しない。"


def book(first, middle, last, chapters):
    return "\n\n".join([first, *chapters[:5], middle, *chapters[5:], last])


def judge(premise, hypothesis, **options):
    verdict = Client().judge(premise, hypothesis, **options)
    assert all(premise[span.start : span.end] == span.text for span in verdict.evidence)
    assert sum(verdict.probabilities.values()) == pytest.approx(1)
    return verdict.label, " ".join(span.text for span in verdict.evidence)


@pytest.mark.parametrize(
    ("hypothesis", "label", "quoted"),
    [
        ("A doctor bought a car.", "entailment", ["physician"]),
        (
            "The Varda lighthouse was built by a man born in Tromsø.",
            "entailment",
            ["Varda", "born"],
        ),
        ("The museum ferry runs on Sundays.", "contradiction", ["ferry"]),
        ("Olaf Nygaard played the violin.", "neutral", ["Nygaard"]),
        (
            "Nygaard was born in Tromsø. The museum ferry runs on Sundays.",
            "contradiction",
            ["ferry"],
        ),
    ],
)
def test_english(english, hypothesis, label, quoted):
    found, evidence = judge(book(FIRST, MIDDLE, LAST, english), hypothesis)
    assert found == label
    assert all(word in evidence for word in quoted)


@pytest.mark.parametrize(
    ("hypothesis", "label", "quoted"),
    [
        ("お医者さんがクルマを買った。", "entailment", ["医師"]),
        ("岬の灯台を建てた人は函館で生まれた。", "entailment", ["灯台", "函館"]),
        ("博物館行きの船は日曜日も運航する。", "contradiction", ["運航"]),
        ("大野正一はバイオリンが得意だった。", "neutral", ["大野"]),
    ],
)
def test_japanese(japanese, hypothesis, label, quoted):
    found, evidence = judge(book(FIRST_JA, MIDDLE_JA, LAST_JA, japanese), hypothesis)
    assert found == label
    assert all(word in evidence for word in quoted)


def test_the_last_page_of_a_million_characters(english):
    premise = book(FIRST, MIDDLE, LAST, english * 110)
    assert len(premise) > 1_000_000
    assert judge(premise, "The museum ferry runs on Sundays.")[0] == "contradiction"
    # Evidence comes with its heading.
    assert judge(premise, "A doctor bought a car.") == ("entailment", f"Reset {MIDDLE}")


@pytest.mark.parametrize("premise", ["a" * 20_000, "word " * 4_000, "は" * 20_000])
def test_text_with_no_sentences_supports_nothing(premise):
    assert judge(premise, "The ferry runs on Sundays.")[0] != "entailment"


def test_a_verdict_does_not_depend_on_its_batch(english):
    premise = book(FIRST, MIDDLE, LAST, english)
    pairs = [(premise, "A doctor bought a car."), (english[0] * 2, "Contractors get leave.")]
    together = Client().judge_many(pairs)
    assert [each.probabilities for each in together] == [
        Client().judge(*pair).probabilities for pair in pairs
    ]
