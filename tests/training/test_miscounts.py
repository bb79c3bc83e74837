import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from training.reader.answers import TALK, Answer, Mark
from training.reader.miscounts import miscounted


def twin(document, text, marks=(), seed=0):
    answer = Answer((document,), None, text, True, list(marks), "group")
    return miscounted(answer, "en" if text.isascii() else "ja", random.Random(seed))


@given(
    number=st.integers(2, 10**7).map("{:,}".format) | st.sampled_from(["four", "twelve", "0.5"]),
    seed=st.integers(),
)
def test_only_the_number_changes_and_the_marks_follow(number, seed):
    text = f"It has {number} tons. Thanks!"
    wrong = twin(f"Load: {number} tons", text, [Mark(len(text) - 7, len(text), TALK)], seed)
    talk, changed = (wrong.text[mark.start : mark.end] for mark in wrong.marks)
    assert (talk, wrong.supported) == ("Thanks!", False)
    assert changed != number
    assert wrong.text == f"It has {changed} tons. Thanks!"


def test_a_kanji_numeral_stays_one():
    assert twin("反対は四人だった。", "四人が反対しました。").text[0] in "二三五六"


@pytest.mark.parametrize("text", ["There are three reasons.", "2. Walk on.", "Walk on [2]."])
def test_a_number_that_is_the_answers_own_is_left(text):
    assert twin("Walk on for 2 miles.", text) is None
