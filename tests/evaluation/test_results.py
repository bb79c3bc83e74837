"""What becomes of checked answers: their export, summary and scores."""

import codecs
import csv
import io
import json

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from yueni.check.results import CheckedClaim, WrongSpan
from yueni.contracts.jobs import JobOptions
from yueni.contracts.read_options import ReadOptions
from yueni.engine import Engine
from yueni.errors import InvalidInput
from yueni.formats.answer_rows import AnswerRow, AnswerRows
from yueni.formats.answer_runs import AnswerPrediction, read_answer_run
from yueni.formats.decoding import TextFile
from yueni.formats.own_table import OWN_TABLE_TYPES
from yueni.formats.pairs import Layout
from yueni.formats.reading import read_pairs
from yueni.formats.runs import RunFile
from yueni.formats.sources import open_records
from yueni.formats.table_writing import write_table
from yueni.scoring.answer_comparison import compare_answer_runs, compare_answers
from yueni.tasks.check import CheckedAnswer, CheckTask
from yueni.verdicts import Problem, Unjudged

TASK = CheckTask()
ANSWERS = [
    {"id": "hit", "answer": "開店は七時。<b>", "supported": False, "spans": [[0, 4]], "score": 5},
    {"id": "miss", "answer": "It is red.", "supported": False, "spans": [[6, 9]]},
    {"id": "pass", "answer": "=1+1", "supported": True},
    {"id": "silent", "answer": "---", "supported": True},
    {"id": "failed", "answer": "#N/A", "supported": True},
    {"id": "open", "answer": "It is late."},
]


def checked(id, *supports):
    claims = [
        CheckedClaim(
            start=0,
            end=6,
            text="claim",
            label="entailment" if support > 0.5 else "neutral",
            probabilities={"entailment": support, "neutral": 1 - support},
            spans=[] if support > 0.5 else [WrongSpan(start=2, end=6, text="x", label="neutral")],
            evidence=[],
            statements=[],
        )
        for support in supports
    ]
    score = min(supports, default=1)
    return CheckedAnswer(id=id, supported=score > 0.5, score=score, claims=claims, signature="s")


RESULTS = [
    checked("hit", 0.9, 0.2),
    checked("miss", 0.65),
    checked("pass", 0.85),
    checked("silent"),
    Unjudged(id="failed", error=Problem(code="invalid_text", message="Mend it.")),
    checked("open", 0.1),
]


@pytest.fixture
def gold(save):
    return save("\n".join(json.dumps(row | {"documents": "Text."}) for row in ANSWERS), "gold")


@pytest.fixture
def job(gold):
    upload = TASK.read(Engine(), gold, "gold", JobOptions())
    return upload.header, list(zip(upload.rows, RESULTS, strict=True))


def exported(job, format):
    return b"".join(TASK.export(*job, format))


def test_json_lines_keep_the_users_fields_apart_from_the_result(job):
    hit, miss, _, _, failed, _ = map(json.loads, exported(job, "jsonl").splitlines())
    assert (hit["score"], hit["input_score"], hit["documents"]) == (0.2, 5, "Text.")
    assert (miss["supported"], miss["gold"], miss["input_supported"]) == (True, False, False)
    assert "supported" not in failed


def test_csv_has_every_answer_and_opens_in_excel(job):
    content = exported(job, "csv")
    assert content.startswith(codecs.BOM_UTF8)
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row["id"] for row in rows] == ["hit", *(each["id"] for each in ANSWERS)]
    assert (rows[1]["answer"], rows[1]["input_documents"]) == ("開店は七時。<b>", "Text.")
    assert (rows[4]["outcome"], rows[5]["supported"], rows[5]["gold"]) == ("no_claims", "", "true")


def test_a_workbook_keeps_text_as_text(save):
    texts = ["=1+1", "#N/A", "007", "a\x01b", "_x0041_", "猫"]
    content = b"".join(write_table("xlsx", [["text", "n"], *([each, 0.5] for each in texts)]))
    records = open_records(TextFile(save(content), "book"), ReadOptions(), bool)
    assert [record.values[0] for record in records] == texts
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    assert (sheet["A2"].data_type, sheet["A3"].data_type, sheet["B2"].value) == ("s", "s", 0.5)


def test_a_text_too_long_for_a_cell_says_that_it_is_cut():
    content = b"".join(write_table("xlsx", [["😀" * 20_000]]))
    text = openpyxl.load_workbook(io.BytesIO(content)).active["A1"].value
    assert text.endswith("whole text.]")
    assert len(text.encode("utf-16-le")) <= 2 * 32_767


def test_the_summary(job):
    summary = TASK.summary(*job)
    assert (summary.answers, summary.supported_share, summary.errors) == (6, 0.5, 1)
    assert summary.claims == {"entailment": 3, "neutral": 2, "contradiction": 0, "no_claim": 0}
    assert [each.id for each in summary.worst] == ["open", "hit"]


def test_scores_count_an_error_as_wrong(job):
    scores = TASK.score(*job)
    assert (scores.labelled, scores.unlabelled, scores.unchecked) == (5, 1, 1)
    assert (scores.precision, scores.recall, scores.f1) == (0.5, 0.5, 0.5)
    assert scores.balanced_accuracy == pytest.approx((1 / 2 + 2 / 3) / 2)
    assert scores.auc == pytest.approx(4 / 6)
    # Two characters are hit. Two more and the failed answer's four are flagged, and five missed.
    assert scores.span_f1 == pytest.approx(4 / (4 + 6 + 5))
    assert {row.threshold: row.recall for row in scores.thresholds}[0.7] == 1
    assert [each.id for each in scores.mistakes] == ["miss"]


@pytest.mark.parametrize("format", OWN_TABLE_TYPES)
def test_the_users_own_labels_are_never_scored_as_results(job, save, format):
    table = save(exported(job, format))
    with pytest.raises(InvalidInput, match="your own table"):
        read_answer_run(table, "run")
    with pytest.raises(InvalidInput, match="your own table"):
        RunFile(table, Layout(name="gold"), {})


@pytest.mark.parametrize("format", [x for x in TASK.formats if x not in OWN_TABLE_TYPES])
def test_saved_results_score_as_their_job_does(job, gold, save, format):
    run = read_answer_run(save(exported(job, format)), "run")
    rows = AnswerRows(gold, "gold", ReadOptions(), required=["label"])
    assert compare_answer_runs(rows, [("default", run)]).runs == [TASK.score(*job)]


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_results_are_not_scored_as_pairs(job, save, format):
    layout = read_pairs(save("id,evidence,claim,label\nhit,a,b,yes", "pairs")).layout
    with pytest.raises(InvalidInput, match="these are a check's results"):
        RunFile(save(exported(job, format)), layout, {})


def test_a_copied_label_is_no_prediction(save):
    with pytest.raises(InvalidInput, match="needs `id` and `supported`"):
        read_answer_run(save('{"id": 1, "label": true}'), "run")


def test_the_command_compares_two_runs(yueni, job, gold, save):
    ours = save(exported(job, "jsonl"), "ours")
    theirs = save("id,supported\nhit,no\nmiss,no\npass,yes\nsilent,yes\nother,no", "<theirs>")
    page = gold.with_name("report.html")
    command = ("score", gold, ours, theirs, "--task", "check")
    _, second = json.loads(yueni(*command, "--json", "--html", page).stdout)["runs"]
    assert (second["missing_ids"], second["extra_ids"]) == (["failed"], ["other"])
    assert (second["differences"]["recall"]["value"], second["span_f1"]) == (0.5, None)
    assert "&lt;theirs&gt;" in page.read_text()
    assert "Thresholds" in page.read_text()
    assert "against the first" in yueni(*command).stdout


def compared(golds, *runs):
    rows = (AnswerRow(str(n), n, "a", [], None, gold, None, {}) for n, gold in enumerate(golds))
    predictions = ([AnswerPrediction(x > 0.5, x) for x in each] for each in zip(*runs, strict=True))
    return compare_answers("gold", ["run"] * len(runs), zip(rows, predictions, strict=True)).runs


@settings(max_examples=15)
@given(st.lists(st.tuples(st.booleans(), st.sampled_from([0, 0.3, 0.6, 1])), max_size=20))
def test_the_measures_agree_with_scikit_learn(answers):
    golds, scores = map(np.array, zip(*answers, (True, 0.6), (False, 0.3), strict=True))
    [found] = compared(golds.tolist(), scores.tolist())
    truth = ~golds, scores <= 0.5
    assert found.precision == pytest.approx(metrics.precision_score(*truth))
    assert found.f1 == pytest.approx(metrics.f1_score(*truth))
    assert found.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(*truth))
    assert found.auc == pytest.approx(metrics.roc_auc_score(~golds, -scores))


def test_only_a_real_difference_has_a_small_p_value():
    golds = [True, False] * 20
    guesses = np.random.default_rng(0).random(40).tolist()
    _, same, perfect = compared(golds, guesses, guesses, list(map(float, golds)))
    for measure in "f1", "auc":
        assert same.differences[measure].p_value == 1
        assert perfect.differences[measure].p_value < 0.01
        assert (
            same.intervals[measure].lower < getattr(same, measure) < same.intervals[measure].upper
        )


def test_one_label_alone_has_no_auc():
    [scores] = compared([True, True], [0.9, 0.1])
    assert (scores.auc, scores.balanced_accuracy) == (None, 0.5)
