import gzip
import json

import pytest

from tests.formats.excel import workbook
from yueni.formats import datasets

P1, H1, P2, H2 = (
    "花子は京都の大学で化学を教えている。",
    "花子は教えている。",
    "Ann & Bo sang.",
    "Cy sang.",
)
PAIRS = [("1", P1, H1, "entailment"), ("2", P2, H2, "no_entailment")]
CSV = f"id,premise,hypothesis,label\n1,{P1},{H1},Y\n2,{P2},{H2},N\n"
TSV = CSV.replace(",", "\t")
OBJECTS = [
    {"id": 1, "premise": P1, "hypothesis": H1, "label": True},
    {"label": False, "Hypothesis": H2, "Premise": P2, "ID": "2"},
]
RITE = f"""<?xml version="1.0" encoding="UTF-8"?>
<dataset type="bc">
  <pair id="1" label="Y"><t1>{P1}</t1><t2>{H1}</t2></pair>
  <pair id="2" label="N"><t1>
    {P2}
  </t1><t2>{H2}</t2></pair>
</dataset>
"""
RTE = RITE.replace("t1>", "t>").replace("t2>", "h>").replace("label=", "entailment=")
TABLE = [["id", "premise", "hypothesis", "label"], [1, P1, H1, True], [2.0, P2, H2, False]]


SAME_PAIRS = {
    "csv": CSV,
    "tsv": TSV,
    "semicolons": "sep=;\n" + CSV.replace(",", ";"),
    "spaces after commas": CSV.replace(",", ", "),
    "shift_jis": CSV.replace("\n", "\r\n").encode("cp932"),
    "euc-jp": CSV.encode("euc_jp"),
    "utf-16": TSV.replace("\n", "\r\n").encode("utf-16"),
    "byte-order mark": CSV.encode("utf-8-sig"),
    "carriage returns": CSV.replace("\n", "\r"),
    "title": '[draft] My "pairs, 2024\n\n' + CSV,
    "empty rows": CSV.replace("\n", "\n\n,,,\n  \n"),
    "repeated header": CSV.replace("\n2", "\n\ufeffID,Premise,hypothesis,label\n2"),
    "trailing separators": CSV.replace("\n", ",\n"),
    "case": CSV.replace("premise", " PREMISE").replace("id", "Pair ID").replace(",Y", ",y "),
    "japanese header": CSV.replace("id,premise,hypothesis,label", "ＩＤ,前提,仮説,ラベル"),
    "all quoted": '"' + TSV.replace("\t", '"\t"').replace("\n", '"\n"')[:-1],
    "gzip": gzip.compress(CSV.encode("cp932")),
    "json lines": "\n\n".join(map(json.dumps, OBJECTS)),
    "json array": json.dumps(OBJECTS, indent=2),
    "json object": json.dumps({"name": "x", "pairs": OBJECTS, "version": 2}),
    "rite, with a bare ampersand": RITE,
    "rte": RTE,
    "doctype": RTE.replace("<dataset", '<!DOCTYPE x SYSTEM "absent.dtd">\n<dataset'),
    "other root": RTE.partition("\n")[2].replace("dataset", "devset"),
    "other elements": RITE.replace("pair", "Row").replace("<dataset", '<dataset xmlns="urn:x"'),
    "blank first line": "\n" + RITE,
    "xml in shift_jis": RITE.replace("UTF-8", "Shift_JIS").encode("cp932"),
    "xml saved again as utf-16": RITE.encode("utf-16"),
    "fenced csv": f"\n```csv\n{CSV}```\n".replace("\n", "\r\n").encode("utf-16"),
    "fenced json": f"```json\n{json.dumps(OBJECTS)}\n```",
    "fenced xml": f"````\n{RITE}````\n\n",
    "xlsx": workbook(notes=[["About"]], data=[["My pairs"], [], *TABLE, [None]]),
}


@pytest.mark.parametrize("content", SAME_PAIRS.values(), ids=SAME_PAIRS)
def test_a_file_as_people_save_it_gives_the_same_pairs(rows, content):
    assert rows(content) == PAIRS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["The café costs €9.", "It’s here.", "It costs £5."])
def test_short_western_text_keeps_its_letters(rows, text, encoding):
    assert rows(f"premise,hypothesis\n{text},Yes\n".encode(encoding))[0][1] == text


def test_xml_is_read_in_the_encoding_that_it_declares(rows):
    xml = '<?xml version="1.0" encoding="ISO-8859-2"?><pair><t>Łódź</t><h>x</h></pair>'
    assert rows(xml.encode("latin2"))[0][1] == "Łódź"


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_a_large_file_is_not_misjudged_where_its_sample_ends(read, encoding):
    content = "premise,hypothesis\n" + f"{P1 * 333},{H1}\n" * 100
    assert {pair.premise for pair in read(content.encode(encoding))} == {P1 * 333}


@pytest.mark.parametrize(
    ("cells", "premises"),
    [
        (['"Go," he said.', 'A 5" nail'], ['"Go," he said.', 'A 5" nail']),
        (['"Open', "Plain"], ['"Open', "Plain"]),
        (['"A title"', "Plain"], ['"A title"', "Plain"]),
        (['"He said ""go""."', '"Two\nlines"'], ['He said "go".', "Two\nlines"]),
    ],
)
def test_tsv_quotation_marks_are_text_unless_a_spreadsheet_wrote_them(read, cells, premises):
    file = read("premise\thypothesis\n" + "".join(f"{cell}\th\n" for cell in cells))
    assert [pair.premise for pair in file] == premises


HEADER = "id,premise,hypothesis,label\n"
AMBIGUOUS = {
    "numbers": (HEADER + "1,a,b,\n2,a,b,0\n", "line 3", {"labels": "0=entailment"}),
    "strange label": (HEADER + "1,a,b,Y\n2,a,b,maybe\n", "line 3", {"labels": "Maybe=none"}),
    "two schemes": (HEADER + "1,a,b,Y\n2,a,b,F\n", "line 3", {"label_column": "none"}),
    "repeated id": (HEADER + "7,a,b,Y\n\n7,c,d,N\n", "line 4", {"id_column": "none"}),
    "no premise": ("source,hypothesis\na,b\nc,d\n", "line 1", {"premise_column": "Source"}),
    "no header": ("a\tb\nc\td\n", "line 1", {"header": "premise,hypothesis"}),
    "twin columns": ("t,h,Label,label\na,b,Y,N\nc,d,Y,N\n", "line 1", {"label_column": "label"}),
    "open quote": (HEADER + '1,a,b,Y\n2,"c,d,N\n', "line 3", {"quoting": "none"}),
    "two rows or one": ('t\th\n"a\tb\nc"\td\n', "line 2", {"quoting": "none"}),
    "two sheets": (workbook(dev=TABLE, test=TABLE), "'dev', 'test'", {"sheet": "test"}),
    "late encoding": (
        (f"t,h\n{'a' * 2**20},b\né,b\n").encode("cp1252"),
        "line 3",
        {"encoding": "cp1252"},
    ),
}


@pytest.mark.parametrize(("content", "place", "fix"), AMBIGUOUS.values(), ids=AMBIGUOUS)
def test_ambiguity_names_its_place_and_the_option_that_settles_it(
    refused, read, content, place, fix
):
    message = refused(content)
    assert place in message
    assert all(f"`{name}`" in message for name in fix)
    assert len(list(read(content, **fix))) == 2


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "holds no pairs"),
        (HEADER, "holds no pairs"),
        ("<rows><row><a>x</a><b>y</b></row></rows>", "`premise_column`"),
        (HEADER + "1,a, and more,b,Y\n", "line 2: 'Y' lies beyond"),
        (HEADER + "1,a,Y\n", "line 2: the row has 3 cells"),
        ('{"t": "a", "h": "b"}\n{"t": "a", "h": }\n', "line 2: the JSON"),
        ('[{"t": "a", "h": "b"},\n', "ends before its list"),
        ('[{"t": "a", "h": "b"},\n 5]', "line 2: 5 is not an object"),
        ('{"t": {"x": 1}, "h": "b"}', "'t' must be text"),
        ('{"t": ["a", "c"], "h": ["b", "d"]}', "'h' must be text"),
        ('{"t": "\\ud800", "h": "b"}', "half of a character"),
        ('{"pairs": [{"t": "a", "h": "b"}], "more": [{"t": "c"}]}', "second list"),
        ("<d>\n<pair>\n<t>a < b</t></pair></d>", "line 3: the XML is broken"),
        ("<d><t>a</t><h>b</h><t>c</t><h>d</h></d>", "any of the columns"),
        (HEADER + "1,a,b,Y\nid,hypothesis,premise,label\n", "line 3: this is a second header"),
        (RITE[:-12], "the XML is broken"),
        (gzip.compress(CSV.encode())[:-9], "damaged gzip"),
        (workbook(data=TABLE)[:-40], "not a readable xlsx"),
        (b"\xd0\xcf\x11\xe0 old", "Save it as CSV"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_broken_file_is_refused_by_its_own_name(refused, content, expected):
    message = refused(content)
    assert message.startswith("mine")
    assert expected in message


def test_options_that_name_nothing_are_refused(refused):
    assert "no column 'topic'" in refused(CSV, question_column="topic")
    assert "no encoding named 'zip'" in refused(CSV, encoding="zip")
    assert "must look like 0=entailment" in refused(CSV, labels="entailment")


@pytest.mark.parametrize(
    "content",
    [
        "id,t,h\n1,a\n2,c,d\n",
        '\n{"t": "a"}\n{"t": "c", "h": "d"}',
        '[\n{"t": "a", "h": NaN},\n{"t": "c", "h": "d"}]',
        "<d>\n<row><t>a</t></row>\n<row><t>c</t><h>d</h></row></d>",
    ],
)
def test_a_row_that_lacks_a_text_keeps_its_place_and_line(read, content):
    assert [(pair.line, pair.hypothesis) for pair in read(content)] == [(2, ""), (3, "d")]


def test_xml_lines_are_counted_past_65535(read):
    [pair] = read("<d>" + "\n" * 70_000 + '<pair id="1"><t>a</t><h>b</h></pair>\n</d>')
    assert pair.line == 70_001


def test_other_columns_are_carried_through(read):
    [pair] = read(",t,h,note,note\n0,a,b,x,y\n")
    assert pair.extra == {"column_1": "0", "note": "x", "note_2": "y"}
    [pair] = read('{"t": "a", "h": "b", "results": [{"n": 1}]}')
    assert pair.extra == {"results": [{"n": 1}]}


def test_jsick_takes_its_japanese_columns(rows):
    header = "pair_ID,sentence_A_En,entailment_label_En,sentence_A_Ja,sentence_B_Ja"
    content = f"{header},entailment_label_Ja\n6,x,neutral,{P1},{H1},contradiction\n"
    assert rows(content) == [("6", P1, H1, "contradiction")]


def test_a_test_suite_joins_its_premises_and_keeps_unlabelled_problems(rows):
    content = """<jsem-dataset><comment>About</comment>
    <problem jsem_id="a" answer="no"><p idx="1"><script>雨だ。</script><english>Rain.</english></p>
      <p idx="2"><script>寒い。</script></p><h><script>晴れだ。</script></h></problem>
    <problem jsem_id="b" answer="unacceptable"><p>One.</p><p>Two.</p><h>Three.</h></problem>
    </jsem-dataset>"""
    assert rows(content) == [
        ("a", "雨だ。寒い。", "晴れだ。", "contradiction"),
        ("b", "One. Two.", "Three.", None),
    ]


@pytest.mark.parametrize(
    ("written", "scheme", "last"),
    [
        ("Y N", "two-way", "no_entailment"),
        ("YES NO", "two-way", "no_entailment"),
        ("entailment not_entailment", "two-way", "no_entailment"),
        ("YES UNKNOWN NO", "three-way", "contradiction"),
        ("e c n", "three-way", "neutral"),
        ("neutral contradictory -", "three-way", None),
        ("F B C I", "four-way", "independence"),
        ("F B R", "five-way", "reverse"),
    ],
)
def test_labels_give_the_scheme(read, written, scheme, last):
    file = read("t,h,label\n" + "".join(f"a,b,{label}\n" for label in written.split()))
    assert (file.scheme, list(file)[-1].label) == (scheme, last)


def test_an_unlabelled_file_takes_its_scheme_from_its_kind(read):
    pair = "<pair><t1>a</t1><t2>b</t2></pair>"
    assert read(f"<dataset>{pair}</dataset>").scheme == "two-way"
    assert read(f'<dataset type="MC">{pair}</dataset>').scheme == "five-way"
    assert read("t,h\na,b\n").scheme is None


def test_own_labels_are_accepted_on_request_but_slips_and_numbers_are_not(read, refused):
    file = read("t,h,label\na,b,Fair\na,b,neutral\na,b,fair\n", own_labels=True)
    assert (file.scheme, [pair.label for pair in file]) == (None, ["Fair", "neutral", "Fair"])
    assert "line 3" in refused("t,h,label\na,b,neutral\na,b,entailmnet\n", own_labels=True)
    assert "is a number" in refused("t,h,label\na,b,1\n", own_labels=True)


def test_a_named_set_needs_no_file():
    file = datasets.load("rte3-test")
    assert (len(file), file.layout.column_names["category"]) == (800, "task")
    assert sum(pair.label == "entailment" for pair in file) == 410
