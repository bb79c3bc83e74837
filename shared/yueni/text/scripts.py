"""The ranges of Japanese characters, each to go inside a regular expression's brackets."""

HIRAGANA = "ぁ-ゖ"
KATAKANA = "ァ-ヺ"
HALF_WIDTH_KATAKANA = "ｦ-ﾝ"
# Both syllabaries with their marks, such as ー and ゞ.
KANA = "\u3040-\u30ff"
HALF_WIDTH_KANA = "ｦ-ﾟ"
# Chinese shares these.
KANJI = "\u3400-\u9fff"
PUNCTUATION = "\u3000-\u303f"
