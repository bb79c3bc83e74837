"""The reason that `explain` gives. Most tests hand it the reader's findings, and need no model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yueni.check.statements import split_answer
from yueni.contracts.readings import Excerpt, Finding, Findings, WrongWords
from yueni.engine.schemes import apply_threshold, join_directions, restate
from yueni.labels import LABELS, three_way
from yueni.text.outline import outline
from yueni.verdicts import Judgement, Pair, Problem, Verdict
from yueni_cli.verdict_view import show_verdict
from yueni_neural.reasons import with_reason_from, with_reasons

TABLES = {
    "entailment": three_way(0.7, 0.1),
    "neutral": three_way(0.2, 0.3),
    "contradiction": three_way(0.1, 0.7),
}
NINE, TEN = "The shop opens at nine.", "The shop opens at ten."


def explained(premise, hypothesis, label, language=None):
    """As if the reader had blamed every word, and cited every sentence."""
    language = language or ("en" if hypothesis.isascii() else "ja")
    evidence = [
        Excerpt(document=0, start=start, end=end, text=premise[start:end])
        for start, end, *_ in outline(premise)
    ]
    each = [
        Finding(
            text=text,
            frame=[],
            probabilities=TABLES[label],
            talk=0,
            evidence=evidence,
            wrong_words=[WrongWords(0, len(text), label)],
        )
        for text, *_ in split_answer(hypothesis)[1]
    ]
    return with_reason_from(
        Findings(each=each, score=0),
        Pair(premise=premise, hypothesis=hypothesis, language=language),
        Judgement(label=label, probabilities=TABLES[label], explanation={"features": {"x": 1.0}}),
    )


def marks(judgement):
    reason = judgement.explanation["reason"]
    return tuple("|".join(x["text"] for x in reason[side]) for side in ("hypothesis", "premise"))


def sentence(judgement):
    return judgement.explanation["reason"]["sentence"]


@pytest.mark.parametrize(
    ("premise", "hypothesis", "ours", "theirs"),
    [
        ("The shop opens at nine on weekdays.", TEN, "ten", "nine"),
        ("It costs £4.", "It costs £11.", "£11", "£4"),
        ("Tom signed it.", "Tom didn't sign it.", "didn't sign", "signed"),
        ("The shop is not open.", "The shop is open.", "open", "not open"),
        ("Sales fell in March.", "In March, sales rose.", "rose", "fell"),
        ("The dog chased the cat.", "The cat chased the dog.", "cat|dog", "dog|cat"),
        ("The driver, 34, was unhurt.", "The driver died.", "died", "34, was unhurt"),
        ("太郎は本を買った。", "太郎は本を買わなかった。", "買わなかった", "買った"),
        ("彼は学生ではない。", "彼は学生だ。", "学生だ", "学生ではない"),
        ("りんごを３個買いました。", "りんごを５個買った。", "５個", "３個"),
        ("令和6年に東京で開いた。", "2024年に大阪で開いた。", "大阪", "東京"),
    ],
)
def test_a_contradiction_marks_the_words_that_clash(premise, hypothesis, ours, theirs):
    assert marks(explained(premise, hypothesis, "contradiction")) == (ours, theirs)


def test_an_added_detail_meets_nothing():
    judgement = explained("Ann bought a car.", "Ann bought a red car in Paris.", "neutral")
    assert marks(judgement) == ("red|in Paris", "")
    assert sentence(judgement) == "The premise does not establish “red” and “in Paris”."


def test_an_entailment_has_no_fault_and_shows_what_was_reworded():
    judgement = explained("Ann bought a car in Paris.", "Ann purchased a car.", "entailment")
    assert marks(judgement) == ("", "bought")
    assert sentence(judgement).endswith("supports the hypothesis, with “bought” for “purchased”.")


def test_the_reason_follows_a_label_that_a_threshold_changes():
    doubted = apply_threshold(explained(NINE, NINE, "entailment"), 0.9)
    assert sentence(doubted) == "The premise does not establish the hypothesis."
    allowed = apply_threshold(explained(NINE, TEN, "neutral"), 0.1)
    assert (sentence(allowed), marks(allowed)) == ("The premise supports the hypothesis.", ("", ""))


def test_the_reason_follows_a_label_that_a_scheme_changes():
    neutral = explained(NINE, TEN, "neutral")
    assert restate(neutral, "two-way").explanation == neutral.explanation
    joined = join_directions(neutral, explained(TEN, NINE, "contradiction"))
    assert joined.label == joined.explanation["reason"]["hypothesis"][0]["label"] == "contradiction"
    assert sentence(joined) == "The hypothesis says “ten”, but the premise says “nine”."


PIECES = [
    *("the", "shop", "not", "didn't", "nine", "twenty-five", "$4", "12%", "ﬁsh", "e\u0301", "😀"),
    *("本を", "買った", "ではない", "ﾊﾞｽ", "３個", "午後三時", "㍿", "½", "2026-03-14"),
    *(" ", " ", " ", ", ", ". ", "。", "\r\n", "\n- ", "**", "&amp;", "|", "\n# "),
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map("".join)


@settings(max_examples=300)
@given(TEXTS, TEXTS, st.sampled_from(LABELS["three-way"]), st.sampled_from(["en", "ja"]))
def test_marks_are_the_callers_own_text_in_order_and_agree_with_the_label(
    premise, hypothesis, label, language
):
    judgement = explained(premise, hypothesis, label, language)
    reason = judgement.explanation["reason"]
    for side, text in (("premise", premise), ("hypothesis", hypothesis)):
        done = 0
        for span in reason[side]:
            assert done <= span["start"] < span["end"]
            assert text[span["start"] : span["end"]] == span["text"] == span["text"].strip()
            done = span["end"]
    assert {span["label"] for span in reason["hypothesis"]} <= {label} - {"entailment"}
    assert (judgement.label, judgement.explanation["features"]) == (label, {"x": 1.0})


def test_a_pair_that_was_not_judged_keeps_its_problem():
    problem = Problem(code="hypothesis_too_long", message="Split it.")
    pair = Pair(premise=NINE, hypothesis=TEN, language="en")
    assert with_reasons([pair], [problem], urgent=True) == [problem]


def test_the_command_line_shows_the_reason_before_the_numbers(capsys):
    premise = "It rains. " * 50 + NINE
    judgement = explained(premise, TEN, "contradiction")
    fields = {"id": "1", "confidence": 0.7, "language": "en", "system": "neural", "signature": ""}
    show_verdict(Verdict(**fields, **vars(judgement)), premise, TEN)
    assert capsys.readouterr().out.splitlines()[1:] == [
        "The hypothesis says “ten”, but the premise says “nine”.",
        "hypothesis: The shop opens at [ten].",
        f"premise: …{premise[-65:-5]}[nine].",
        "features: x 1.000",
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("system", "filler"), [("neural", 0), ("default", 120)])
def test_the_models_give_a_reason_and_the_same_verdict(local, system, filler):
    premise = "".join(f"Shelf {n} holds tins of soup. " for n in range(filler)) + NINE
    plain, verdict = (local.judge(premise, TEN, system=system, explain=x) for x in (False, True))
    assert marks(verdict) == ("ten", "nine")
    assert verdict.explanation["features"]
    assert verdict.model_copy(update={"explanation": None}) == plain
