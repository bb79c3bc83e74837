import csv
import io
import zipfile

import pytest

from tests.formats.excel import workbook
from yueni.errors import InvalidInput
from yueni.schema import build
from yueni.tasks.review import RowQuery

PAIRS = """note,sentence1,gold_label,pairID,sentence2,confidence
one,a b,ENTAILMENT,x1,a,high
two,a,contradiction,x2,b,low
three,c,entailment,x3,d,
four,c,-,x4,c,
five,,neutral,x5,c,
"""


@pytest.fixture(scope="module")
def finish(sample, save):
    def run(content, **fields):
        job = sample.upload(save(content, "mine.csv"), **fields).json()["id"]
        sample.results(job)
        return job

    return run


@pytest.fixture(scope="module")
def preview(sample):
    def run(content, name="mine", **fields):
        return sample.post("/v1/previews", files={"file": (name, content)}, data=fields).json()

    return run


def test_the_own_table_is_unchanged_and_has_gold_and_verdict_in_one_scheme(sample, finish):
    job = finish(PAIRS, scheme="two-way")
    text = sample.get(f"/v1/jobs/{job}/results?format=table.csv").content.decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))
    # The apostrophe keeps a spreadsheet from reading a formula.
    assert [",".join(row[:6]) for row in rows] == PAIRS.replace("-", "'-").splitlines()
    assert [(row[6], row[8], row[9]) for row in rows] == [
        ("yueni_label", "yueni_gold", "yueni_correct"),
        ("entailment", "entailment", "true"),
        ("no_entailment", "no_entailment", "true"),
        ("no_entailment", "entailment", "false"),
        ("entailment", "", ""),
        ("", "no_entailment", ""),
    ]
    assert "premise is empty" in rows[5][10]


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ({}, "x1 x2 x3 x4 x5"),
        ({"show": "mistakes"}, "x2 x3"),
        ({"show": "mistakes", "gold": "contradiction"}, "x2"),
        ({"show": "errors"}, "x5"),
        ({"label": "entailment", "offset": 1, "limit": 1}, "x4"),
        ({"search": "Ｄ"}, "x3"),
    ],
)
def test_rows_are_filtered_and_paged(sample, finish, query, ids):
    page = sample.get(f"/v1/jobs/{finish(PAIRS)}/rows", params=query).json()
    assert [row["id"] for row in page["rows"]] == ids.split()
    assert page["counts"] == {"all": 5, "mistakes": 2, "differences": 0, "errors": 1}


def test_a_page_is_refused_so_far_down_that_the_whole_job_would_be_in_memory():
    with pytest.raises(InvalidInput, match=r"offset.*10000"):
        build(RowQuery, {"offset": 5_000_000})


def test_two_jobs_are_compared_in_the_coarser_scheme(sample, finish):
    first, second = finish(PAIRS), finish(PAIRS, scheme="two-way", threshold="0")
    against = {"against": second}
    page = sample.get(f"/v1/jobs/{first}/rows", params=against | {"show": "differences"}).json()
    assert (page["scheme"], page["runs"]) == ("two-way", ["sample", "sample_2"])
    assert [[x["correct"] for x in row["results"]] for row in page["rows"]] == [
        [True, False],
        [False, True],
    ]
    _, other = sample.get(f"/v1/jobs/{first}/comparison", params=against).json()["runs"]
    assert other["differences"]["accuracy"]["p_value"] == 1
    assert "sample_2" in sample.get(f"/v1/jobs/{first}/report", params=against).text


@pytest.mark.parametrize("other", [PAIRS.replace("x3,d", "x3,e"), f"{PAIRS}six,a,-,x6,a,\n"])
def test_jobs_on_other_rows_are_not_compared(sample, finish, other):
    refused = sample.get(f"/v1/jobs/{finish(PAIRS)}/comparison?against={finish(other)}")
    assert (refused.status_code, refused.json()["error"]["code"]) == (409, "different_rows")


def test_a_preview_shows_what_was_read(preview):
    found = preview(f"My pairs\n\n{PAIRS}".encode("utf-16"))
    assert (found["task"], found["total"], found["scheme"]) == ("judge", 5, "three-way")
    assert found["rows"][0] == ["one", "a b", "ENTAILMENT", "x1", "a", "high"]
    assert (found["roles"]["id"], found["roles"]["category"]) == (["pairID"], [])
    assert (found["labels"]["ENTAILMENT"], found["labels"]["-"]) == ("entailment", "none")


def test_a_preview_of_a_refused_file_offers_what_would_settle_it(preview):
    answers = '{"answer": "a", "response": "b", "contexts": ["c"], "label": "meh"}'
    found = preview(answers)
    assert (found["task"], found["roles"]["answer"]) == ("check", ["answer", "response"])
    assert (found["rows"], found["labels"]) == ([["a", "b", '["c"]', "meh"]], {"meh": None})
    assert found["problem"]["code"] == "unknown_label"
    assert "problem" not in preview(answers, answer_column="response", labels="meh=unsupported")


def test_sheets_and_archives_are_named_as_the_cause(preview):
    book = workbook(notes=[["Read me"]], empty=[], data=[["one", "two"], ["a", "b"]])
    found = preview(book)
    assert (found["sheets"], found["problem"]["code"]) == (["notes", "data"], "ambiguous_sheet")
    assert preview(workbook(empty=[], data=[["one", "two"]]))["columns"] == ["one", "two"]
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        archive.writestr("pairs.csv", PAIRS)
    for name in ("pairs.zip", "pairs"):
        assert "unpack it" in preview(zipped.getvalue(), name)["problem"]["message"].lower()
