"""Katakana in Latin letters, close to Hepburn as names are usually spelt."""

import re
import unicodedata

_SMALL = "_"
# Unicode names each letter by its Kunrei spelling, as in KATAKANA LETTER SMALL TU.
_KUNREI = {
    code: unicodedata.name(chr(code)).split(" ", 2)[2].replace("SMALL ", _SMALL).lower()
    for code in range(ord("ァ"), ord("ヶ") + 1)
}
_HEPBURN = {"si": "shi", "ti": "chi", "tu": "tsu", "hu": "fu", "zi": "ji", "di": "ji", "du": "zu"}
_LETTERS = {code: _HEPBURN.get(name, name) for code, name in _KUNREI.items()} | {ord("ー"): ""}
_JOINS = (
    (r"(sh|ch|j)i_y", r"\1"),  # シャ
    (r"_tu([b-z]?)", r"\1\1"),  # ッ doubles the next consonant
    (r"[aiueo]?_", ""),  # キャ, ファ
    (r"ou|oo", "o"),
    (r"uu", "u"),
)


def romanize(katakana: str) -> str:
    spelling = katakana.translate(_LETTERS)
    for pattern, replacement in _JOINS:
        spelling = re.sub(pattern, replacement, spelling)
    return spelling
