"""The back ends that send nothing anywhere."""

import pytest

from yueni_translation import local
from yueni_translation.romaji import romanize
from yueni_translation.service import open_service
from yueni_translation.settings import TranslationSettings


@pytest.mark.parametrize(
    ("japanese", "gloss"),
    [
        ("男性がフルートを吹いている。", "man flute blow."),
        ("男性はフルートを吹いていない", "man flute blow not"),
        ("森さんは２０１０年に東京で三千円払った", "Mori 2010 year Tokyo 3000 yen pay"),
        ("ＧＰＳの開発", "GPS development"),
        ("ピンク色の服", "pink color clothes"),
    ],
)
def test_the_default_glosses_words_and_carries_names_numbers_and_negation(japanese, gloss):
    service = open_service(TranslationSettings())
    assert service.translate([japanese], "ja", urgent=True) == {japanese: gloss}


def test_the_gloss_refuses_other_languages():
    [problem] = open_service(TranslationSettings()).translate(["Hund"], "de", urgent=True).values()
    assert "only Japanese" in problem.message


@pytest.mark.parametrize(
    ("katakana", "spelling"),
    [("ハットリ", "hattori"), ("キョウト", "kyoto"), ("シュンスケ", "shunsuke"), ("ファン", "fan")],
)
def test_romanization(katakana, spelling):
    assert romanize(katakana) == spelling


@pytest.fixture(scope="module")
def small_model():
    """It translates out of English, which is the wrong way, but it takes the same code path."""
    pytest.importorskip("transformers")
    settings = TranslationSettings(
        translator="local",
        translator_model="google-t5/t5-small",
        translator_prefix="translate English to German:",
        translation_cache_days=0,
    )
    return open_service(settings)


@pytest.mark.slow
def test_a_local_model_translates_sentence_by_sentence(small_model):
    text = "The house is small. Thank you."
    results = small_model.translate([text, "The house is small."], "en", urgent=True)
    assert results[text].startswith("Das Haus ist klein. ")
    assert "Dank" in results[text]
    assert small_model.back_end.startswith("local/t5-small@")


@pytest.mark.slow
def test_a_translation_that_is_cut_off_is_an_error(small_model, monkeypatch):
    monkeypatch.setattr(local, "_MOST_TOKENS", 14)
    text = "Unemployment insurance contributions rose sharply."
    assert "did not finish" in small_model.translate([text], "en", urgent=True)[text].message


PLUG_IN = """
from yueni_translation.back_end import Translator

class Counter(Translator):
    def __init__(self, settings):
        self.identity = "counter-1"

    def translate(self, texts, source):
        return [f"{len(text)} characters of {source}" for text in texts]
"""


def test_a_back_end_from_another_package_is_found_by_its_entry_point(tmp_path, monkeypatch):
    (tmp_path / "counting.py").write_text(PLUG_IN)
    record = tmp_path / "counting-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: counting\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[yueni.translators]\ncounter = counting:Counter\n")
    monkeypatch.syspath_prepend(tmp_path)
    service = open_service(TranslationSettings(translator="counter", translation_cache_days=0))
    assert service.translate(["黒猫"], "ja", urgent=True) == {"黒猫": "2 characters of ja"}
