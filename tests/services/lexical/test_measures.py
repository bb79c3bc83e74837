import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.contracts.measures import EnglishRuleSettings, Measures, NgramRuleSettings, Rules
from yueni.engine import Engine
from yueni.systems.pakray import ENGLISH_OVERLAP, NGRAM_OVERLAP
from yueni.verdicts import Pair
from yueni_lexical.rules import judge
from yueni_lexical.thresholds import fit_rules

SHARES = st.integers(0, 20).map(lambda n: n / 20)


def measure(step, premise, hypothesis, language="en"):
    pair = Pair(premise=premise, hypothesis=hypothesis, language=language)
    return Engine().run([step], [pair], explain=True)[0].values[0]


def test_the_papers_common_unigrams():
    measures = measure(
        NGRAM_OVERLAP,
        "自主運用移行を契機に存在感が高まっている公的年金資金の０２年度の資産配分計画が決まる。",
        "公的年金資金は、自主運用されている。",
        "ja",
    )
    common = [match.hypothesis.text for match in measures.matches]
    assert common == ["公的", "年金", "資金", "て", "いる"]
    assert measures.values == {"unigram": 0.5, "bigram": 3 / 9, "trigram": 1 / 8, "total": 9 / 27}


def test_the_six_english_measures():
    measures = measure(
        ENGLISH_OVERLAP,
        "On Monday, Microsoft bought the old boxes in Paris.",
        "Microsoft purchased the box in Paris on Friday.",
    )
    assert measures.values == {
        "wordnet_unigram": 7 / 8,
        "bigram": 1 / 7,
        "lcs": 4 / 8,
        "skip_bigram": 1 / 6,
        "stem": 6 / 8,
        "named_entity": 2 / 3,
    }
    matched = {match.hypothesis.text: match.premise.text for match in measures.matches}
    assert (matched["purchased"], matched["box"]) == ("bought", "boxes")


def test_a_rule_with_nothing_to_count_abstains():
    measures = measure(ENGLISH_OVERLAP, "it rains and pours", "pours")
    abstaining = [name for name, value in measures.values.items() if value is None]
    assert abstaining == ["bigram", "skip_bigram", "named_entity"]
    assert judge(measures, EnglishRuleSettings.paper).label == "entailment"


@given(
    st.lists(st.tuples(st.none() | SHARES, SHARES), max_size=6),
    st.sampled_from(["majority", "all", "any"]),
)
def test_label_and_strength_follow_the_votes(cases, agreement):
    votes = [value >= threshold for value, threshold in cases if value is not None]
    expected = {"majority": sum(votes) > len(votes) / 2, "all": all(votes), "any": any(votes)}
    judgement = judge(
        Measures(values={str(n): value for n, (value, _) in enumerate(cases)}),
        Rules(thresholds={str(n): t for n, (_, t) in enumerate(cases)}, agreement=agreement),
    )
    assert (judgement.label == "entailment") == (bool(votes) and expected[agreement])
    assert (judgement.strength >= 0.5) == (judgement.label == "entailment")
    assert 0 <= judgement.strength <= 1


@pytest.mark.parametrize(("fixed", "bigram"), [({}, 0.2), ({"bigram": 0.3}, 0.3)])
def test_fitting_finds_the_thresholds_behind_the_labels_and_keeps_set_ones(fixed, bigram):
    grid = [(u / 20, b / 20) for u in range(21) for b in range(21)]
    rows = [Measures(values={"unigram": u, "bigram": b}) for u, b in grid]
    labels = ["entailment" if u >= 0.85 and b >= 0.2 else "no_entailment" for u, b in grid]
    rules = fit_rules(rows, labels, NgramRuleSettings(**fixed))
    assert rules.thresholds == {"unigram": 0.85, "bigram": bigram}
