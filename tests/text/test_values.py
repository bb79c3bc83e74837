import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.text.values import find_values, spell_dates


def first(text):
    value = find_values(text, "en" if text.isascii() else "ja")[0]
    return value.kind, value.key


@pytest.mark.parametrize(
    "spellings",
    [
        ["令和6年", "2024年", "二〇二四年"],
        ["平成元年", "1989"],
        ["1万2千円", "12,000", "twelve thousand", "12 thousand", "一万二千円"],
        ["18時", "6 pm", "6:00 P.M.", "18:00", "午後六時"],
        ["noon", "12 pm", "正午"],
        ["0:30", "12:30 am", "午前0時半"],
        ["$4.5 million", "$4.5M", "4.5 Million", "4,500,000", "450万ドル"],
        ["2 hours", "120 minutes", "二時間"],
        ["1.5 km", "1,500 metres"],
        ["3.50", "3.5"],
        ["https://www.Example.com/help/", "詳細はhttp://example.com/helpへ"],
        ["AB-1234", "AB1234"],
    ],
)
def test_spellings_of_one_value_are_equal(spellings):
    assert len(set(map(first, spellings))) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("7 am", "7 pm"),
        ("7:00", "7 pm"),
        ("令和6年", "平成6年"),
        ("2 hours", "2 days"),
        ("1.5", "15"),
        ("help@example.com", "info@example.com"),
        ("0120-123-456", "0120-123-457"),
    ],
)
def test_other_values_differ(one, other):
    assert first(one) != first(other)


@pytest.mark.parametrize(("text", "language"), [("one of them", "en"), ("一般に九州では", "ja")])
def test_words_that_only_look_like_numbers(text, language):
    assert find_values(text, language) == []


def test_dates_are_spelled_out():
    assert (
        spell_dates("By 2026-03-14, not 2026-13-01.", "en") == "By March 14, 2026, not 2026-13-01."
    )
    assert spell_dates("2026/3/4まで", "ja") == "2026年3月4日まで"


@given(st.integers(0, 10**15))
def test_any_number_is_read_with_or_without_commas(number):
    assert first(f"{number:,}") == first(str(number)) == ("number", str(number))


@given(st.text("0129.,:-万千二時分 ampk@/令和年Aone") | st.text(), st.sampled_from(["en", "ja"]))
def test_values_lie_within_their_text(text, language):
    assert all(0 <= each.start < each.end <= len(text) for each in find_values(text, language))
