"""Look-ups in the compiled lexicons, against the same questions put to NLTK."""

import random

import pytest

from yueni.resources.lexicons.frame_relations import FRAME_RELATIONS
from yueni.resources.lexicons.framenet import load_framenet, open_framenet
from yueni.resources.lexicons.japanese_wordnet import load_japanese_wordnet
from yueni.resources.lexicons.wordnet import PARTS_OF_SPEECH, load_wordnet
from yueni.resources.lexicons.wordnet_entries import open_wordnet

INFLECTED = ["geese", "Won", "was", "better", "axes", "churches", "dying", "France", "xyzzy", "s"]


def name(lemma):
    return lemma.name().lower().replace("_", " ")


def identity(synset):
    return f"{synset.offset():08}-{synset.pos().replace('s', 'a')}"


@pytest.fixture(scope="module")
def nltk_wordnet():
    return open_wordnet()


@pytest.fixture(scope="module")
def nltk_framenet():
    return open_framenet()


@pytest.fixture(scope="module")
def words(nltk_wordnet):
    return INFLECTED + random.Random(0).sample(sorted(nltk_wordnet.all_lemma_names()), 400)


@pytest.fixture(scope="module")
def synsets(nltk_wordnet, words):
    return [synset for word in words for synset in nltk_wordnet.synsets(word)]


def test_base_forms_and_sense_order(nltk_wordnet, words):
    for word in words:
        for pos in PARTS_OF_SPEECH:
            expected = dict.fromkeys(map(identity, nltk_wordnet.synsets(word, pos)))
            assert load_wordnet().synsets(word.replace("_", " "), pos) == list(expected), word


@pytest.mark.parametrize(
    ("relation", "methods"),
    [
        ("hypernym", ["hypernyms", "instance_hypernyms"]),
        ("hyponym", ["hyponyms", "instance_hyponyms"]),
        ("entailment", ["entailments"]),
        ("cause", ["causes"]),
        ("similar", ["similar_tos"]),
        ("part_holonym", ["part_holonyms"]),
        ("member_holonym", ["member_holonyms"]),
        ("substance_holonym", ["substance_holonyms"]),
    ],
)
def test_relations_between_synsets(synsets, relation, methods):
    for synset in synsets:
        expected = {identity(other) for method in methods for other in getattr(synset, method)()}
        assert set(load_wordnet().related(identity(synset), relation)) == expected


@pytest.mark.parametrize(
    ("link", "method"),
    [
        ("antonym", "antonyms"),
        ("derivation", "derivationally_related_forms"),
        ("pertainym", "pertainyms"),
    ],
)
def test_links_between_lemmas(synsets, link, method):
    for synset in synsets:
        expected = {
            (name(lemma), name(other), identity(other.synset()))
            for lemma in synset.lemmas()
            for other in getattr(lemma, method)()
        }
        wordnet, own = load_wordnet(), identity(synset)
        found = {
            (lemma, *target)
            for lemma in wordnet.lemmas(own)
            for target in wordnet.linked(lemma, own, link)
        }
        assert found == expected


@pytest.mark.parametrize("word", ["dog", "run", "good", "quickly"])
def test_sense_counts(nltk_wordnet, word):
    lemmas = nltk_wordnet.lemmas(word)
    counts = [load_wordnet().sense_count(word, identity(lemma.synset())) for lemma in lemmas]
    assert counts == [lemma.count() for lemma in lemmas]


def test_france_is_a_european_country_one_link_up():
    wordnet = load_wordnet()
    above = wordnet.reachable(wordnet.synsets("France"), "hypernym", links=2)
    assert above[wordnet.senses("european country", "n")[0]] == 1
    assert max(above.values()) == 2


def test_words_by_any_form():
    wordnet = load_wordnet()
    assert "purchase" in wordnet.synonyms("bought", "v")
    assert wordnet.linked_lemmas("won", "antonym", "v") == {"lose"}


@pytest.mark.parametrize("lemma", ["buy", "bar", "take off", "xyzzy"])
def test_frames_of_a_lemma(nltk_framenet, lemma):
    units = nltk_framenet.lus(rf"(?i)^{lemma}([ _]?[\[(].*)?\.")
    assert load_framenet().frames(lemma) == {unit.frame.name for unit in units}


def test_relations_between_frames(nltk_framenet):
    seen = set()
    for link in nltk_framenet.frame_relations():
        if (relation := link.type.name.lower()) in FRAME_RELATIONS:
            seen.add(relation)
            assert link.superFrameName in load_framenet().parents(link.subFrameName, relation)
            assert link.subFrameName in load_framenet().children(link.superFrameName, relation)
    assert len(seen) == 7


def test_japanese_lemmas_lead_to_english_synsets():
    japanese, english = load_japanese_wordnet(), load_wordnet()
    assert english.senses("dog", "n")[0] in japanese.synsets("犬")
    assert english.senses("breathe", "v")[0] in japanese.synsets("呼吸する")
    assert japanese.synsets("ﾃﾚﾋﾞ") == japanese.synsets("テレビ") != ()
    assert "犬" in japanese.lemmas(english.senses("dog", "n")[0])
