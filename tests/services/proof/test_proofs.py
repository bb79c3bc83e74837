import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yueni.contracts.judging import InputPair, JudgeOptions
from yueni.engine import Engine
from yueni.errors import InvalidInput
from yueni.training import train
from yueni.verdicts import Span
from yueni_proof.selection import LONGEST_HYPOTHESIS, PREMISE_BUDGET


def steps_of(local, premise, hypothesis, system="proof"):
    return local.judge(premise, hypothesis, system=system, explain=True).explanation["steps"]


@pytest.mark.parametrize(
    ("rule", "premise", "hypothesis"),
    [
        ("apposition", "Ann Lee, the mayor, opened the bridge.", "The mayor opened the bridge."),
        ("title", "Senator Ann Lee opened the bridge.", "Ann Lee is a senator."),
        ("relative_clause", "The man who stole the car was arrested.", "A man stole the car."),
        ("conjunct", "Mara visited Oslo and Bergen.", "Mara visited Bergen."),
        ("modifier", "A tall boy opened the door.", "A boy opened the door."),
        ("passive", "The dog chased the cat.", "The cat was chased by the dog."),
        ("genitive", "The mayor's office burned down.", "The office of the mayor burned down."),
        ("synonym", "Mara purchased a car.", "Mara bought a car."),
        ("hypernym", "Mara bought a poodle.", "Mara bought a dog."),
        ("derivation", "Mara invented the lamp.", "Mara is the inventor of the lamp."),
        ("number", "The storm killed 150 people.", "The storm killed more than 100 people."),
    ],
)
def test_a_sound_rule_is_named_and_is_no_guess(local, rule, premise, hypothesis):
    assert (rule, False) in [(s["rule"], s["guess"]) for s in steps_of(local, premise, hypothesis)]


@pytest.mark.parametrize(
    ("rule", "premise", "hypothesis"),
    [
        ("insert", "Mara opened a shop last year.", "Mara opened a famous shop."),
        ("replace", "Mara painted the old fence.", "Mara admired the fence."),
        ("move", "Mara left Oslo after Tom bought a boat.", "Mara bought a boat."),
        ("frame", "Mara hired a cook in Oslo.", "Mara signed a cook."),
    ],
)
def test_a_guess_is_called_one(local, rule, premise, hypothesis):
    assert (rule, True) in [(s["rule"], s["guess"]) for s in steps_of(local, premise, hypothesis)]


def test_proof_syntax_uses_no_lexicon(local):
    steps = steps_of(local, "Mara purchased a car.", "Mara bought a car.", "proof-syntax")
    assert "replace" in [step["rule"] for step in steps]


def test_the_steps_add_up_to_the_cost(local):
    premise = "Ann Lee, the mayor of Perth, purchased an old boat and sailed away."
    explanation = local.judge(
        premise, "A vessel was bought by the mayor.", system="proof", explain=True
    ).explanation
    cost = explanation["measures"][0]
    assert sum(step["cost"] for step in explanation["steps"]) == pytest.approx(
        cost["value"], abs=1e-3
    )
    assert 0 < cost["value"] < cost["threshold"]


def test_a_hypothesis_with_no_words_is_not_proved(local):
    assert local.judge("It rained.", "...", system="proof", language="en").label == "no_entailment"


def test_a_long_premise_is_judged_by_its_relevant_sentences(local):
    filler = "The committee met again and talked about the weather. " * 2000
    premise = f"{filler}Ann Lee, the mayor, opened the bridge. {filler}"
    verdict = local.judge(premise, "Ann Lee is the mayor.", system="proof", explain=True)
    assert verdict.label == "entailment"
    assert Span.of(premise, len(filler), len(filler) + 38) in verdict.evidence
    assert verdict.explanation["unread_sentences"] > 3900


def test_a_very_long_sentence_keeps_its_denial(local):
    visits = ", ".join(f"visited town number {number}" for number in range(40))
    premise = f"It is false that the mayor {visits}, and sold the bridge."
    assert local.judge(premise, "The mayor sold the bridge.", system="proof").label != "entailment"


@pytest.mark.parametrize(
    ("premise", "hypothesis", "code"),
    [
        ("dog " * PREMISE_BUDGET, "A dog ran.", "sentence_too_long"),
        ("A dog ran.", "A dog ran. " * (LONGEST_HYPOTHESIS // 10), "hypothesis_too_long"),
    ],
    ids=["premise", "hypothesis"],
)
def test_what_is_too_long_to_parse_is_refused(local, premise, hypothesis, code):
    with pytest.raises(InvalidInput) as refusal:
        local.judge(premise, hypothesis, system="proof", language="en")
    assert refusal.value.code == code


def test_japanese_is_refused_by_name(local):
    pair = "花子は京都で化学を教えている。", "花子は化学を教えている。"
    with pytest.raises(InvalidInput, match=r"in ja.*translated:proof"):
        local.judge(*pair, system="proof")
    with pytest.raises(InvalidInput, match="takes English, and this pair is in ja"):
        local.annotate(*pair)


WORDS = (
    "Ann Lee the mayor no not or and if who , . ( ) - 😀 é sang may is of every 1991 August by "
    "tall denied that 's was more than 5 \" {p}"
)
TEXTS = st.lists(st.sampled_from([*WORDS.split(), "\n", " "]), min_size=1, max_size=20).map(
    " ".join
)


@settings(max_examples=150)
@given(TEXTS.filter(str.strip), TEXTS.filter(str.strip))
def test_every_span_is_the_callers_own_text(local, premise, hypothesis):
    verdict = local.judge(premise, hypothesis, system="proof", explain=True, language="en")
    marks = local.annotate(premise, hypothesis, language="en").model_dump()["annotations"]
    for side, text in (("premise", premise), ("hypothesis", hypothesis)):
        for span in filter(None, (each[side] for each in verdict.explanation["steps"] + marks)):
            assert text[span["start"] : span["end"]] == span["text"] != ""


def test_training_learns_what_a_step_costs_in_the_users_data():
    names = ["Ann", "Tom", "Mara", "Omar", "Lena"]
    things = ["shop", "school", "hotel", "museum"]
    pairs = [
        InputPair(
            premise=f"{name} opened a {thing} last year.",
            hypothesis=f"{name} opened a {new}{thing}.",
        )
        for new in ("", "famous ")
        for name in names
        for thing in things
    ]
    labels = ["entailment"] * 20 + ["no_entailment"] * 20
    trained = train(
        Engine(), pairs, labels, system="proof-syntax", settings={"regularization": 0.1}
    )
    assert trained.report.cross_validated.accuracy == 1
    assert trained.report.baseline_scores.accuracy == 0.5


def test_a_verdict_does_not_depend_on_its_batch():
    pairs = [
        InputPair(premise=f"{name}, a pilot, sang and danced.", hypothesis=f"{name} danced.")
        for name in ("Ann Lee", "The tall man", "Omar")
    ]
    options = JudgeOptions(system="proof", explain=True)
    alone = [Engine().judge([pair], options)[0].explanation for pair in pairs]
    assert [verdict.explanation for verdict in Engine().judge(pairs, options)] == alone
