import csv
import io
import json
import shutil

import pytest
from lxml import etree

from yueni import Client
from yueni.engine import Engine
from yueni.errors import InvalidInput, TooLarge
from yueni.search.tac import pairs
from yueni.search.tac.pairs import labelled_pairs
from yueni.search.tac.submissions import is_corpus_gold, score_submissions

SUBMISSION = b"""<entailment_corpus>
  <TOPIC t_id="909">
    <H h_id="1">
      <text doc_id="NEWS_909" s_id="1"/>
    </H>
    <H h_id="2"/>
  </TOPIC>
  <TOPIC t_id="912">
    <H h_id="1">
      <text doc_id="NEWS_912" s_id="1"/>
    </H>
  </TOPIC>
</entailment_corpus>
"""


def run(corpus, url=None, system="neural", **settings):
    return Client(url).submit(corpus, system=system, settings=settings).wait(progress=False)


def output(job, format="xml"):
    return b"".join(job.download(format))


def score_submission(gold, path):
    return score_submissions(gold, [(path.name, path)])[0]


def remove(corpus, pattern):
    for path in corpus.rglob(pattern):
        path.unlink()


@pytest.mark.slow
def test_a_folder_gives_the_submission_and_its_scores(corpus):
    job = run(corpus)
    assert output(job) == SUBMISSION
    scores = job.score()
    assert (scores.micro.f1, scores.macro.f1, list(scores.topics)) == (1, 1, ["909", "912"])
    assert scores.novelty is None


@pytest.mark.slow
def test_every_pair_is_in_the_other_formats(corpus):
    job = run(corpus)
    first, *rest = job.results()
    assert (first.id, first.s_id, first.label, len(rest)) == (
        "909/1/NEWS_909/1",
        "1",
        "entailment",
        7,
    )
    rows = list(csv.DictReader(io.StringIO(output(job, "csv").decode())))
    assert [row["label"] for row in rows] == [result.label for result in job.results()]
    assert rows[4]["sentence"] == "Heavy rain & wind delayed the café's ferry."


@pytest.mark.slow
def test_the_novelty_task_reads_its_own_files(corpus, edit):
    edit("*912/Novelty_Task/*", "bought a painting by Monet", "burned down")
    scores = run(corpus, subtask="novelty").score()
    assert (scores.novelty.micro.precision, scores.novelty.micro.recall) == (0.5, 1)


@pytest.mark.slow
def test_candidates_are_retrieved_when_none_are_given(corpus):
    remove(corpus, "*_evaluation_pairs.xml")
    job = run(corpus, candidates=1)
    assert (job.status.total, output(job)) == (3, SUBMISSION)


@pytest.mark.slow
def test_the_source_of_a_hypothesis_is_not_retrieved(corpus, edit):
    edit("*912/Main_Task/*", 'doc_id="B" s_id="4"', 'doc_id="NEWS_912" s_id="1"')
    assert run(corpus, retrieve=True).score().topics["912"].recall == 0


@pytest.mark.slow
def test_only_the_given_candidates_are_judged(corpus, edit):
    edit("*909/Main_Task/*", '<CANDIDATE doc_id="NEWS_909" s_id="1"/>', "")
    job = run(corpus)
    assert (job.status.total, job.score().micro.recall) == (6, 0.5)


@pytest.mark.slow
def test_context_resolves_a_pronoun(corpus, edit):
    edit("*909/Main_Task/*", "Wolves hunt elk in Finland", "The harbour bridge was shut in May")
    found = etree.fromstring(output(run(corpus, context=True))).xpath("//H[@h_id=2]/text/@s_id")
    assert found == ["2"]


@pytest.mark.slow
def test_each_topic_is_judged_in_its_own_language(corpus, edit):
    edit("*912/Main_Task/*", "The museum bought a painting by Monet.", "美術館はモネの絵を買った。")
    languages = {(each.topic, each.language) for each in run(corpus).results()}
    assert languages == {("909", "en"), ("912", "ja")}


@pytest.mark.slow
def test_rte7_nests_its_topics_and_corrects_its_gold(corpus):
    (corpus / "data").mkdir()
    for topic in corpus.glob("Topic*"):
        topic.rename(corpus / "data" / topic.name)
    (corpus / "RTE6_Main_DEVSET_GS.xml").rename(corpus / "RTE7_TestSet_Main_GS_correct.xml")
    (corpus / "RTE7_TestSet_Main_GS.xml").write_text("<outdated/>")
    assert run(corpus).score().micro.f1 == 1


@pytest.mark.slow
def test_a_corpus_without_gold_has_no_scores(corpus):
    remove(corpus, "*_GS.xml")
    job = run(corpus)
    assert (job.score(), output(job)) == (None, SUBMISSION)
    with pytest.raises(InvalidInput, match="no gold standard"):
        labelled_pairs(Engine(), corpus)
    assert {pair.label for pair in labelled_pairs(Engine(), corpus, gold_optional=True)} == {None}


@pytest.mark.slow
def test_a_pair_with_no_verdict_is_not_a_no(corpus, edit, tmp_path):
    edit("*909/Corpus/*", "It had been shut since May.", "")
    job = run(corpus, subtask="novelty")
    assert job.status.errors == job.score().unjudged == 2
    assert output(job).count(b'<!-- NOT JUDGED: doc_id="NEWS_909" s_id="2" -->') == 2
    assert job.score().novelty.micro.recall == 0
    job.save(tmp_path / "novelty.xml")
    read_back = score_submission(corpus, tmp_path / "novelty.xml")
    assert (read_back.unjudged, read_back.novelty) == (2, job.score().novelty)


def test_labelled_pairs_follow_the_gold_standard(corpus, edit):
    edit("*_GS.xml", 's_id="1" evaluation="YES"/>', 's_id="1" evaluation="NO"/>')
    found = labelled_pairs(Engine(), corpus)
    assert len(found) == 8
    assert [pair.id for pair in found if pair.label == "entailment"] == ["909/1/NEWS_909/1"]


@pytest.mark.parametrize(
    ("pattern", "old", "new", "message"),
    [
        (
            "*909/Corpus/*",
            's_id="2"',
            's_id="1"',
            r"NEWS_909.xml, line 3: the s_id '1' occurs twice",
        ),
        ("*909/Corpus/*", 's_id="2"', 's_id="7"', r"no sentence '2' in a document 'NEWS_909'"),
        ("*909/Corpus/*", "doc_id", "name", r"<DOC> has no usable doc_id"),
        ("*909/Corpus/*", "</TEXT>", "", r"NEWS_909.xml, line 4: the XML is broken"),
        ("*909/*/Main_hyp*", 'h_id="2"', 'h_id="3"', r"has no hypothesis '2'"),
        ("*909/*/Main_hyp*", "Wolves hunt elk in Finland.", "", r"'2' has no <text>"),
        ("*909/*/Main_eval*", '"909"', '"D0912"', r"two folders for topic"),
        ("*_GS.xml", '"912"', '"913"', r"lacks topic '912'"),
    ],
)
def test_files_that_disagree_are_refused(corpus, edit, pattern, old, new, message):
    edit(pattern, old, new)
    with pytest.raises(InvalidInput, match=message):
        run(corpus)


def test_a_topic_without_its_task_is_refused(corpus):
    shutil.rmtree(corpus / "Topic_D0912/Main_Task")
    with pytest.raises(InvalidInput, match="has no Topic_D0912/Main_Task/Main_hypotheses"):
        run(corpus)


def test_an_unknown_setting_is_refused(corpus):
    with pytest.raises(InvalidInput, match="subtask, candidates"):
        run(corpus, task="novelty")


@pytest.mark.parametrize("retrieve", [False, True])
def test_too_many_pairs_are_refused(corpus, monkeypatch, retrieve):
    monkeypatch.setattr(pairs, "MOST_PAIRS", 7)
    with pytest.raises(TooLarge, match="limit of 7 pairs"):
        run(corpus, retrieve=retrieve)


@pytest.mark.parametrize("gold", [".", "RTE6_Main_DEVSET_GS.xml"])
def test_a_submission_file_is_scored(corpus, tmp_path, gold):
    path = tmp_path / "run.xml"
    path.write_bytes(
        SUBMISSION.replace(b'"912"', b'"D0912"').replace(b'909" s_id="1', b'909" s_id="2')
    )
    assert is_corpus_gold(corpus / gold)
    assert score_submission(corpus / gold, path).micro.f1 == 0.5
    path.write_bytes(SUBMISSION.replace(b'"912"', b'"5"'))
    with pytest.raises(InvalidInput, match="same corpus"):
        score_submission(corpus / gold, path)


def test_runs_are_compared_on_the_same_resamples(corpus, tmp_path):
    (tmp_path / "a").write_bytes(SUBMISSION)
    (tmp_path / "b").write_bytes(SUBMISSION.replace(b's_id="1"', b's_id="2"'))
    first, same, worse = score_submissions(corpus, [(name, tmp_path / name) for name in "aab"])
    assert (first.micro_f1.lower, first.difference, same.difference.p_value) == (1, None, 1)
    assert (worse.micro_f1.value, worse.difference.value) == (worse.micro.f1, -1)
    # The runs differ on two hypotheses, and half of the four swaps leave them as far apart.
    assert worse.difference.p_value == 0.5


@pytest.mark.slow
def test_the_command_writes_the_submission_and_shows_scores(corpus, tmp_path, yueni):
    out = tmp_path / "run.xml"
    done = yueni("run", corpus, "--system", "neural", "--set", "subtask=novelty", "-o", out)
    assert (done.returncode, out.read_bytes()) == (0, SUBMISSION)
    assert "Novel hypotheses" in done.stdout
    assert done.stdout.splitlines()[-1].split() == ["topic", "912", *["100.00"] * 3]
    assert json.loads(yueni("score", corpus, out, "--json").stdout)["micro"]["f1"] == 1


@pytest.mark.parametrize("system", ["neural", "dmirg-bayes"])
def test_a_job_on_a_gateway_gives_the_same(corpus, gateway, system):
    remove(corpus / "Topic_D0912", "*_evaluation_pairs.xml")
    remote = run(shutil.make_archive(corpus, "gztar", corpus), gateway, system)
    local = run(corpus, system=system)
    assert (output(remote), remote.score()) == (output(local), local.score())
