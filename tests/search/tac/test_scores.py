import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from yueni.search.tac.answers import read_answers, topic_key, write_submission
from yueni.search.tac.markup import Markup
from yueni.search.tac.scores import Score, score_answers

PLACES = [("doc", str(s_id)) for s_id in range(4)]
CELLS = [(topic, h_id, place) for topic in "ab" for h_id in "12" for place in PLACES]
chosen_cells = st.sets(st.sampled_from(CELLS))
ids = st.text("a1-<&\"' 日", min_size=1, max_size=5).map(str.strip).filter(bool)
hypotheses = st.dictionaries(ids, st.lists(st.tuples(ids, ids), max_size=2), min_size=1, max_size=2)


def answers(cells):
    return {t: {h: [p for p in PLACES if (t, h, p) in cells] for h in "12"} for t in "ab"}


def test_macro_f1_is_that_of_the_papers_table_3():
    assert Score.of(0.1248, 0.4979).f1 == pytest.approx(0.1996, abs=5e-5)


def test_topics_weigh_equally_in_the_macro_average():
    gold = answers({("a", "1", place) for place in PLACES} | {("b", "1", PLACES[0])})
    scores = score_answers(gold, answers({("a", "1", PLACES[0]), ("b", "1", PLACES[0])}), "main")
    assert (scores.micro.recall, scores.macro.recall) == (2 / 5, 5 / 8)


@given(chosen_cells.filter(bool), chosen_cells)
def test_micro_scores_agree_with_scikit_learn(gold, found):
    truth, said = ([cell in cells for cell in CELLS] for cells in (gold, found))
    expected = precision_recall_fscore_support(truth, said, average="binary", zero_division=0)
    micro = score_answers(answers(gold), answers(found), "main").micro
    assert (micro.precision, micro.recall, micro.f1) == pytest.approx(expected[:3])


@given(chosen_cells)
def test_the_gold_standard_scores_full_marks(gold):
    scores = score_answers(answers(gold), answers(gold), "novelty")
    assert scores.micro.f1 == scores.macro.f1 == scores.novelty.macro.f1 == 1


@given(st.dictionaries(ids, hypotheses, min_size=1, max_size=2))
def test_a_submission_reads_back(written):
    content = write_submission(written, unjudged=written)
    assert read_answers(Markup(content, "run.xml", "utf-8")) == written


@pytest.mark.parametrize("spelling", ["909", "0909", "D0909", "Topic_D0909", "topic 909"])
def test_spellings_of_a_topic(spelling):
    assert topic_key(spelling) == "909"
