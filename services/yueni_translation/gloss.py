"""Word-by-word English glosses of Japanese, in Japanese order. It is not a fluent translation."""

from collections import defaultdict
from functools import lru_cache
from math import log
from typing import Any

from yueni.resources.lexicons.japanese_wordnet import load_japanese_wordnet
from yueni.resources.lexicons.wordnet import load_wordnet
from yueni.text.morphemes import analyzer
from yueni.text.normalization import Normalized
from yueni_translation.back_end import Halted, Translator
from yueni_translation.romaji import romanize
from yueni_translation.settings import TranslationSettings

# Words that WordNet lacks or would misread, by Sudachi's normalised form.
_CLOSED_CLASS = {
    **dict.fromkeys(("ない", "無い", "ず"), "not"),
    **dict.fromkeys(("私", "僕", "俺"), "I"),
    **dict.fromkeys(("此の", "此れ"), "this"),
    **dict.fromkeys(("其れ", "彼の"), "that"),
    **dict.fromkeys(("居る", "有る"), "be"),
    **dict.fromkeys(("全て", "皆"), "all"),
    **dict.fromkeys(("だけ", "のみ", "しか"), "only"),
    **dict.fromkeys(("近く", "側", "そば"), "near"),
    **dict.fromkeys(("達", "等", "さん", "御"), ""),
    **{"上": "on", "下": "under", "中": "in", "前": "before", "後": "after", "後ろ": "behind"},
    **{"年": "year", "月": "month", "日": "day", "円": "yen", "人": "person", "別": "other"},
    **{"元": "former", "非": "non", "不": "not", "未": "not"},
    **{"其の": "the", "或る": "a", "彼": "he", "彼女": "she", "貴方": "you", "我々": "we"},
    **{"誰": "someone", "何": "something", "為る": "do", "成る": "become"},
    **{"から": "from", "まで": "until", "より": "than", "一人": "one", "二人": "two"},
}
_PUNCTUATION = {"。": ".", ".": ".", "!": "!", "?": "?", "、": ",", ",": ",", "%": "%", "$": "$"}
# WordNet's parts of speech for each tag of a content word.
_PARTS_OF_SPEECH = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class Gloss(Translator):
    identity = "gloss"
    most_texts = 1_000
    # Glossing is about as fast as a cache, and leaves no text on disk.
    worth_caching = False

    def __init__(self, settings: TranslationSettings) -> None:
        self._analyzer = analyzer()
        load_wordnet()
        load_japanese_wordnet()

    def translate(self, texts: list[str], source: str) -> list[str]:
        if source != "ja":
            raise Halted(f"it knows only Japanese, and this pair is in {source!r}")
        return [self._gloss(text) for text in texts]

    def _gloss(self, text: str) -> str:
        parts = []
        previous = ""
        for _, tag, morpheme in self._analyzer.morphemes(Normalized(text).text):
            if tag == "PUNCT":
                mark = _PUNCTUATION.get(morpheme.surface(), "")
                parts.append(f" {mark}" if mark == "$" else mark)
            elif not _is_helper_verb(morpheme, tag, previous) and (word := _word(morpheme, tag)):
                parts.append(f" {word}")
            previous = tag
        return "".join(parts).strip()


def _is_helper_verb(morpheme: Any, tag: str, previous_tag: str) -> bool:
    """As in 走って*いる* and 勉強*する*."""
    return (
        tag == "VERB"
        and morpheme.normalized_form() in ("居る", "有る", "為る")
        and previous_tag in ("SCONJ", "NOUN", "AUX")
    )


def _word(morpheme: Any, tag: str) -> str:
    surface: str = morpheme.surface()
    lemma: str = morpheme.normalized_form()
    if tag == "NUM":
        return lemma
    if surface.isascii():
        return surface
    if lemma in _CLOSED_CLASS:
        return _CLOSED_CLASS[lemma]
    if tag not in _PARTS_OF_SPEECH and tag not in ("PRON", "PART", "INTJ", "SYM"):
        return ""
    pos = _PARTS_OF_SPEECH.get(tag, "")
    # A person named 森 is no forest.
    is_person = morpheme.part_of_speech()[2] == "人名"
    english = "" if is_person else _english(lemma, pos) or _english(morpheme.dictionary_form(), pos)
    if not english and tag != "PROPN" and len(units := morpheme.split("A")) > 1:
        english = " ".join(word for unit in units if (word := _word(unit, tag)))
    english = english or romanize(morpheme.normalized_form_morpheme().reading_form() or surface)
    return english.title() if tag == "PROPN" else english


@lru_cache(maxsize=2**15)
def _english(lemma: str, pos: str) -> str:
    """The English lemma that best covers the senses of a Japanese one, or "" if there is none."""
    wordnet, japanese = load_wordnet(), load_japanese_wordnet()
    synsets = japanese.synsets(lemma)
    scores: dict[str, float] = defaultdict(float)
    for synset in [each for each in synsets if each.endswith(pos)] or synsets:
        for place, english in enumerate(wordnet.lemmas(synset)):
            # A synset lists its usual word first.
            scores[english] += log(2 + wordnet.sense_count(english, synset)) + 0.5 / (place + 1)
    return max(scores, key=scores.__getitem__, default="")
