import textwrap
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.text.sentences import LONGEST_SENTENCE, split_sentences


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Smith paid $3.50 in the U.S. on Jan. 5.", "He left, e.g. by train."],
        ["J. K. Rowling lives in the U.K.", "The house is old."],
        ['"Really?" she said.', '"Yes."', "Nobody spoke!"],
        ["It opened in 1932.[1]", "It closed. [2][3]", "See example.com for more."],
        ["it was all typed in lower case.", "it still has two sentences."],
        ["Sales rose.", "iPhones sold best."],
    ],
)
def test_english(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["東京は首都だ。", "本当？", "そうだ！"],
        ["彼は「行く。すぐに。」と言った。", "「待て。」", "母が叫んだ。"],
        ["値は３．５だった．", "次に進む．"],
        ["開通は1932年（昭和7年。諸説ある）だ。[1]", "橋は緑色だ【2】。"],
    ],
)
def test_japanese(expected):
    assert sentences("".join(expected)) == expected


def test_markdown_markers_are_left_out():
    text = "# Title\n> Quoted.\n\n- one\n- [x] two. Three\n1. four\n・五\n---\n| a | b |\n|-|-|\n"
    expected = ["Title", "Quoted.", "one", "two.", "Three", "four", "五", "| a | b |"]
    assert sentences(text) == expected


@pytest.mark.parametrize("width", [40, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_wrapping_does_not_end_a_sentence(width, line_end):
    expected = [
        "The committee met in the old Town Hall of Bergen on Monday and voted with Anna Berg, "
        "Henrik Aune and Ruth Calder to close the Skarvik Bridge.",
        "It opened in 1932.",
    ]
    wrapped = line_end.join(textwrap.wrap(" ".join(expected), width))
    assert [" ".join(each.split()) for each in sentences(wrapped)] == expected


def test_wrapped_japanese():
    sentence = (
        "白瀬大橋は青野県北部の鳴沢川に架かる鋼製のアーチ橋であり昭和七年に開通した橋である。"
    )
    assert len(sentences(sentence[:20] + "\n" + sentence[20:])) == 1


def test_short_lines_stand_alone():
    assert sentences("Home\nAbout us\nContact") == ["Home", "About us", "Contact"]


@pytest.mark.parametrize("unit", ["a", "word ", "あ", "「あ"])
def test_text_with_no_sentence_end_is_cut_and_kept(unit):
    found = sentences(unit * 5000)
    assert max(map(len, found)) <= LONGEST_SENTENCE
    assert "".join(found).replace(" ", "") == unit.strip() * 5000


@given(st.text('Abc あ漢.。!?「」"[]|#*-`>\n\r\t😀') | st.text())
def test_spans_are_ordered_trimmed_and_hold_every_letter(text):
    spans = split_sentences(text)
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))
    assert all(each and each == each.strip() for each in sentences(text))
    if "```" not in text:
        assert "".join(sentences(text)).count("漢") == text.count("漢")
