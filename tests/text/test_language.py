import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.text.language import detect_language


@pytest.mark.parametrize(
    ("premise", "hypothesis", "language"),
    [
        ("Ann and Bo sang.", "Ann sang.", "en"),
        ("THE BRIDGE OPENED IN 1932.", "THE BRIDGE IS OPEN.", "en"),
        ("Hans Müller visited Köln last week.", "Müller visited Köln.", "en"),
        ("The word for cat is ねこ, as every learner soon finds out.", "Cats have a name.", "en"),
        ("The girl wore a light blue ugly kimono.", "The girl wore a light blue kimono.", "en"),
        ("The\xa0bridge\xa0opened\xa0in\xa01932.", "The\u202fbridge\xa0is\xa0open.", "en"),
        ("Ｔｈｅ　ｄｏｇ　ｒａｎ", "Ａ　ｄｏｇ　ｒａｎ", "en"),
        ("It’s red", "It’s a color", "en"),
        ("Men die", "Socrates dies", "en"),
        ("All men must die some day.", "die", "en"),
        ("€5", "£5", "en"),
        ("Le\xa0chat\xa0dort.", "Un\xa0animal\xa0dort.", "fr"),
        ("Il pleut", "Il fait beau", "fr"),
        ("猫が寝ている。", "動物が寝ている。", "ja"),
        ("ﾈｺｶﾞﾈﾃｲﾙ", "ﾈｺ", "ja"),
        ("東京都出身", "日本出身", "ja"),
        ("The cat is sleeping on the sofa.", "猫が寝ている。", "ja"),
        ("Le chat dort.", "Un animal dort.", "fr"),
        ("Der Hund schläft.", "Ein Tier schläft.", "de"),
        ("这只猫在睡觉。", "动物在睡觉。", "zh"),
        ("The old dog has been sleeping in the garden all day long.", "Ein Tier schläft.", "de"),
    ],
)
def test_a_pairs_language(premise, hypothesis, language):
    assert detect_language(premise, hypothesis) == language


@given(st.text(), st.text())
def test_any_text_gets_a_language_code(premise, hypothesis):
    assert 2 <= len(detect_language(premise, hypothesis)) <= 3
