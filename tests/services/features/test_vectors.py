import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yueni import limits
from yueni.contracts.features import FEATURES, Features, FeatureSettings
from yueni.engine import Engine
from yueni.resources.lexicons.wordnet import PARTS_OF_SPEECH, load_wordnet
from yueni.schema import adapter
from yueni.systems.features import feature_plan
from yueni.verdicts import Pair
from yueni_features.vectors import Text


def describe(premise, hypothesis, language="en", scheme="two-way", **chosen):
    plan = feature_plan(FeatureSettings(**chosen), language, scheme)
    [column] = Engine().run(
        [plan], [Pair(premise=premise, hypothesis=hypothesis, language=language)]
    )
    [row] = column.read(Features)
    return row.values if isinstance(row, Features) else row


@pytest.mark.parametrize(
    ("premise", "hypothesis", "feature", "value"),
    [
        ("The bridge collapsed.", "The bridge is collapsing.", "overlap.exact", 3),
        ("Ann met Bob in Rome.", "Bob met Ann in Rome.", "overlap.lcs", 3),
        ("cars", "automobiles", "wordnet.synonyms", 1),
        ("cars", "car", "wordnet.synonyms", 0),
        ("France", "country", "wordnet.hypernyms", 1),
        ("country", "France", "wordnet.hypernyms", 0),
        ("poodle", "carnivore", "wordnet.hypernyms", 1),
        ("poodle", "mammal", "wordnet.hypernyms", 0),
        # Equation 1 counts what lies between: "European country" and "European nation".
        ("country", "France", "wordnet.hyper_hypo", 2),
        ("France", "country", "wordnet.hyper_hypo", 0),
        ("husband", "wife", "wordnet.antonyms", 1),
        ("husband", "woman", "wordnet.ant_hypo", 1),
        ("bought", "purchased", "framenet.ebf", 1),
        ("bought", "sold", "framenet.ebf", 0),
        ("bought", "sold", "framenet.inter_ebf_perspective_on", 1),
    ],
)
def test_feature_values(premise, hypothesis, feature, value):
    assert describe(premise, hypothesis)[feature] == value


def test_the_paper_has_fifteen_features_by_default():
    assert list(describe("a", "b")) == [
        *FEATURES["overlap"],
        *FEATURES["wordnet"],
        *FEATURES["framenet"],
    ]
    assert len(FEATURES["framenet"]) == 8


def test_every_group_gives_the_features_that_it_names():
    values = describe("Ann bought a car in Rome.", "Ann has a car.", features=list(FEATURES))
    assert list(values) == [name for names in FEATURES.values() for name in names]
    assert values["coverage.exact"] == 0.75


def test_a_text_with_no_words_has_zero_for_everything_shared():
    values = describe("...", "?!", features="overlap,wordnet,framenet,coverage")
    assert set(values.values()) == {0}


WORDS = st.sets(st.sampled_from(["dog", "canine", "poodle", "animal", "make", "be", "wife", "go"]))


@given(WORDS, WORDS)
@settings(max_examples=20)
def test_looking_up_from_candidates_equals_listing_the_hyponyms(lemmas, candidates):
    wordnet = load_wordnet()
    hyponyms = set()
    for lemma in lemmas:
        senses = [sense for pos in PARTS_OF_SPEECH for sense in wordnet.senses(lemma, pos)]
        below = wordnet.reachable(senses, "hyponym", 3)
        hyponyms |= {word for synset in below for word in wordnet.lemmas(synset)} - {lemma}
    assert Text(list(lemmas)).count_hyponyms(candidates) == len(hyponyms & candidates)


def test_directed_labels_measure_the_converse_too():
    values = describe("a big dog", "a dog", scheme="five-way", features="coverage")
    assert values["coverage.exact"] == 1
    assert values["coverage.exact_converse"] == pytest.approx(2 / 3)


def test_a_premise_too_long_to_swap_is_refused():
    problem = describe("a" * (limits.HYPOTHESIS_CHARACTERS + 1), "a", both_directions=True)
    assert problem.code == "premise_too_long"


def test_japanese_has_its_own_ngrams_and_english_features_through_translation():
    values = describe("犬が公園を走っている。", "犬が走っている。", language="ja")
    assert values["ngrams.unigram"] == 1
    assert values["overlap.exact"] >= 2


def test_other_languages_have_ngrams_only():
    assert list(describe("le chat dort", "le chat", language="fr")) == FEATURES["ngrams"]
    assert feature_plan(FeatureSettings(features="wordnet"), "fr", None) is None


@pytest.mark.parametrize(
    ("name", "advice"), [("wordent", "the groups are"), ("wordnet.x", "wordnet.synonyms")]
)
def test_an_unknown_feature_is_refused_with_the_choices(name, advice):
    with pytest.raises(ValueError, match=advice):
        adapter(FeatureSettings).validate_python({"without": name})
