import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cluster import SAMPLE
from tests.formats.excel import Cell, Markup, excel
from yueni import Client
from yueni.formats.number_formats import show_moment, show_number
from yueni.formats.runs import RunFile

HEADER = ["premise", "hypothesis"]
MARCH_5_2024 = 45356
SHOWN = [
    (Cell(0.25, format=9), "25%"),
    (Cell("7.0000000000000007E-2", "n", 10), "7.00%"),
    (Cell(0.30000000000000004, formula="0.1+0.2"), "0.3"),
    (Cell(1932), "1932"),
    (Cell("1E-7", "n"), "0.0000001"),
    (Cell(2.5, format=1), "3"),
    (Cell(1234567.891, format=4), "1,234,567.89"),
    (Cell(-1200.5, format=r'"$"#,##0.00_);[Red]\("$"#,##0.00\)'), "($1,200.50)"),
    (Cell(-5, format=r"#,##0.00\ [$€-407]"), "-5.00 €"),
    (Cell(12, format=r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'), "$12.00"),
    (Cell(3000, format='#,##0"円"'), "3,000円"),
    (Cell(2_500_000, format='0.0,,"M"'), "2.5M"),
    (Cell(7, format="000"), "007"),
    (Cell(600001, format=r"000\-0000"), "060-0001"),
    (Cell(1.5, format=12), "1.5"),
    (Cell(12000, format=11), "12000"),
    (Cell(42, format=49), "42"),
    (Cell(MARCH_5_2024, format=14), "2024-03-05"),
    (Cell(MARCH_5_2024 + 0.75, format=22), "2024-03-05 18:00"),
    (Cell(MARCH_5_2024, format=17), "Mar-24"),
    (Cell(MARCH_5_2024, format=r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy"), "Tuesday, March 05, 2024"),
    (Cell(MARCH_5_2024, format=r"dd\.mm\.yyyy;@"), "05.03.2024"),
    (Cell(MARCH_5_2024, format=31), "2024年3月5日"),
    (Cell(MARCH_5_2024, format=56), "3月5日"),
    (Cell(MARCH_5_2024, format='[$-411]ggge"年"m"月"d"日"\\(aaa\\)'), "2024年3月5日(火)"),
    (Cell(0.5625, format=18), "1:30 PM"),
    (Cell(1.25, format=46), "30:00:00"),
    (Cell("Rain fell.", "str", formula='"Rain"&" fell."'), "Rain fell."),
    ("Glad _xD83D__xDE00_", "Glad 😀"),
    ("Half _xD83D_", "Half \ufffd"),
    ("One_x000D_\ntwo ", "One\r\ntwo"),
    (
        Markup('<r><rPr><b/></rPr><t>Rain</t></r><r><t xml:space="preserve"> fell</t></r>'),
        "Rain fell",
    ),
    (
        Markup('<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh><phoneticPr fontId="1"/>'),
        "東京",
    ),
]


def test_a_cell_is_read_as_the_spreadsheet_shows_it(read):
    pairs = read(excel([HEADER, *(["p", cell] for cell, _ in SHOWN)]))
    assert [pair.hypothesis for pair in pairs] == [text for _, text in SHOWN]


def test_dates_may_count_from_1904(read):
    cells = [Cell(MARCH_5_2024 - 1462, format=format) for format in (14, 31)]
    [pair] = read(excel([HEADER, cells], properties='date1904="1"'))
    assert (pair.premise, pair.hypothesis) == ("2024-03-05", "2024年3月5日")


FORMATS = st.text('0#?,.%;"\\[]$-_*@/:eEymdhsga円 ', max_size=12)


@given(
    st.floats(allow_nan=False, allow_infinity=False), st.datetimes(datetime(1900, 1, 1)), FORMATS
)
def test_no_format_code_loses_a_number_or_fails(number, moment, format):
    assert float(show_number(number, "General")) == pytest.approx(number) or abs(number) > 1e308
    assert isinstance(show_number(number, format) + show_moment(moment, format), str)


def test_a_merged_cell_serves_each_of_its_rows(rows):
    table = [
        ["My pairs", None],
        HEADER,
        [None, None],
        ["shared", "a"],
        [None, "b"],
        [None, "c"],
        ["tall", "d"],
        [None, None],
        [None, "e"],
    ]
    merges = ["A1:B1", "A2:A3", "B2:B3", "A4:A6", "A7:A8", "B7:B8"]
    texts = [row[1:3] for row in rows(excel(table, merges))]
    assert texts == [("shared", "a"), ("shared", "b"), ("shared", "c"), ("tall", "d"), ("", "e")]


@pytest.mark.parametrize(
    ("value", "calculation"), [(None, ""), ("", ""), (0, 'fullCalcOnLoad="1"')]
)
def test_a_formula_that_was_never_calculated_is_named(refused, value, calculation):
    unsaved = Cell(value, "n", formula="A2")
    content = excel([HEADER, ["a", "b"], [unsaved, unsaved]], calculation=calculation)
    assert "line 3: the formula in cell A3 has no saved value" in refused(content)


def test_formulas_that_gave_nothing_or_are_not_read_do_no_harm(read):
    blank = Cell("", "str", formula='IF(C9="","",C9)')
    table = [[*HEADER, "length"], ["a", Cell(0, formula="1-1"), Cell(formula="LEN(A2)")], [blank]]
    [pair] = read(excel(table))
    assert (pair.hypothesis, pair.extra) == ("0", {"length": "#UNCALCULATED"})


def test_a_runs_confidence_is_not_rounded_by_its_format(read, save):
    gold = read("id,t,h,label\n007,a,b,Y\n").layout
    run = excel(
        [["id", "label", "confidence"], [Cell(7, format="000"), "Y", Cell(0.934, format=9)]]
    )
    [entry] = RunFile(save(run, "run"), gold, {})
    assert (entry.id, entry.prediction.confidence) == ("007", 0.934)


@pytest.mark.slow
def test_a_workbook_is_judged_by_the_command_and_by_a_gateway(yueni, sample, save):
    table = [
        [*HEADER, "when"],
        ["Up 25% _xD83D__xDE00_", Cell(0.25, format=9), Cell(MARCH_5_2024, format=14)],
        [None, "_xD83D__xDE00_", Cell(0.5, format=9)],
        [*HEADER, "when"],
        [Cell("#N/A", "e", formula="VLOOKUP(B5,D:E,2,0)"), "#N/A", Cell(formula="NOW()")],
    ]
    path = save(excel(table, ["A2:A3"]), "pairs.xlsx")
    printed = yueni("run", path, "--system", "sample", **SAMPLE).stdout
    job = Client(sample.url).submit(path, system="sample").wait(progress=False)
    for lines in (printed, b"".join(job.download("jsonl"))):
        first, second, third = map(json.loads, lines.splitlines())
        assert (first["label"], second["label"]) == ("entailment", "entailment")
        assert "2024-03-05" in str(first)
        assert third["error"]["message"].startswith("Line 5: The premise is #N/A, a spreadsheet")
