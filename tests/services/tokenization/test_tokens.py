import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.text.normalization import pieces
from yueni.verdicts import Pair
from yueni_tokenization.stages import entities, lemmas, segments, words

TOKENIZERS = [(words, "en"), (words, "ja"), (lemmas, "en"), (segments, "ja")]
AWKWARD = st.text("ｶﾞｷ゙がＡa１1㍿ﬁİe\u0301’'nt 。、\n\u3000漢字の😀", max_size=30) | st.text(
    max_size=30
)


def tokenize(stage, text, language):
    return stage.run([Pair(premise=text, hypothesis="x", language=language)])[0].premise


def fold(text):
    return unicodedata.normalize("NFKC", text).replace("’", "'").lower().replace("ς", "σ")


@pytest.mark.parametrize(("stage", "language"), TOKENIZERS)
@given(text=AWKWARD)
def test_offsets_point_into_the_callers_text(stage, language, text):
    tokens = tokenize(stage, text, language)
    assert tokens.starts == sorted(tokens.starts)
    for word, start, end in zip(tokens.words, tokens.starts, tokens.ends, strict=True):
        assert fold(word) in fold(text[start:end])


@pytest.mark.parametrize(("stage", "language"), TOKENIZERS)
def test_full_width_and_half_width_spellings_are_equal(stage, language):
    one, other = "ＧＰＳのｶﾞｲﾄﾞは２０２４年版", "GPSのガイドは2024年版"
    assert tokenize(stage, one, language).words == tokenize(stage, other, language).words


def test_english_words_and_lemmas():
    tokens = tokenize(lemmas, "His children weren’t buying Ann's 1,000.5 boxes.", "en")
    assert " ".join(tokens.words) == "his children were n't buying ann 's 1,000.5 boxes"
    assert " ".join(tokens.lemmas) == "his child be not buy ann 's 1,000.5 box"


def test_japanese_lemmas_and_tags():
    tokens = tokenize(words, "子どもが東京へ行った。", "ja")
    assert tokens.lemmas == ["子供", "が", "東京", "へ", "行く", "た"]
    assert tokens.tags == ["NOUN", "ADP", "PROPN", "ADP", "VERB", "AUX"]


def test_japanese_beyond_sudachis_own_limit_is_read_to_the_end():
    text = "猫が走る" * 5_000 + "。犬"
    tokens = tokenize(words, text, "ja")
    assert "".join(tokens.words) == text.replace("。", "")
    assert tokens.ends[-1] == len(text)


def test_entities_of_three_kinds_far_into_a_text():
    text = "the ﬁeld was wet. " * 100 + "Microsoft paid 40 dollars on Monday."
    [found] = entities.run([Pair(premise="x", hypothesis=text, language="en")])
    spans = [text[start:end] for start, end in zip(found.starts, found.ends, strict=True)]
    assert spans == ["Microsoft", "40 dollars", "Monday"]
    assert found.kinds == ["name", "amount", "time"]


@given(st.text("ab 。.\n", max_size=60), st.integers(1, 20))
def test_pieces_cover_the_text_within_the_limit(text, limit):
    parts = list(pieces(text, limit))
    assert "".join(part for _, part in parts) == text
    assert all(len(part) <= limit and text.startswith(part, offset) for offset, part in parts)
