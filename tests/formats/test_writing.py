import csv
import io
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.formats.cells import csv_lines, unescape_cell
from yueni.formats.respelling import spelling_for
from yueni.formats.runs import RunFile
from yueni.formats.writing import MEDIA_TYPES, write_results
from yueni.labels import LABELS
from yueni.verdicts import Problem, Unjudged, Verdict

RTE = """<testset lang="EN">
<pair id="1" value="TRUE" task="QA" error="mine"><t>a &lt; b</t><h>=c</h></pair>
<pair id="2" value="FALSE" task="IE"><t></t><h>d</h></pair></testset>"""


def answer(id, label):
    if label is None:
        return Unjudged(id=id, error=Problem(code="empty_text", message="It is empty."))
    return Verdict(
        id=id,
        label=label,
        confidence=0.75,
        probabilities=None,
        language="en",
        system="s",
        signature="s",
    )


def written(format, file, labels, scheme="two-way"):
    done = [(pair, answer(pair.id, label)) for pair, label in zip(file, labels, strict=True)]
    content = b"".join(write_results(format, file.layout, scheme, done))
    return content if format == "xlsx" else content.decode("utf-8-sig")


def test_a_run_has_the_files_spelling_and_states_errors(read):
    assert written("run", read(RTE), ["no_entailment", None]) == "1 FALSE 0.750000\n2 ERROR 0\n"


def test_json_lines_carry_other_columns_without_hiding_the_result(read):
    first, second = map(json.loads, written("jsonl", read(RTE), ["entailment", None]).splitlines())
    assert (first["label"], first["task"], first["input_error"]) == ("entailment", "QA", "mine")
    assert "error" not in first
    assert (second["error"]["code"], second["gold"]) == ("empty_text", "no_entailment")
    assert "label" not in second


def test_csv_has_a_full_row_for_each_pair(read):
    first, second = csv.DictReader(io.StringIO(written("csv", read(RTE), ["entailment", None])))
    assert (first["label"], first["hypothesis"], first["system"]) == ("entailment", "'=c", "s")
    assert (second["label"], second["error"], second["task"]) == ("", "empty_text", "IE")


def test_xml_keeps_the_files_shape(read):
    root = ElementTree.fromstring(written("xml", read(RTE), ["no_entailment", None]))
    first, second = root
    assert (root.tag, root.attrib, first.findtext("t")) == ("testset", {"lang": "EN"}, "a < b")
    assert (first.get("value"), first.get("gold"), first.get("task")) == ("FALSE", "TRUE", "QA")
    assert (second.get("value"), second.get("error")) == (None, "empty_text")


@pytest.mark.parametrize(
    ("tag", "labels", "scheme", "expected"),
    [
        ("t1", "", "two-way", "Y N"),
        ("t1", "Y N", "five-way", "F R B C I"),
        ("t1", "F R", "two-way", "Y N"),
        ("t1", "C I", "four-way", "F B C I"),
        ("t", "", "two-way", "YES NO"),
        ("t", "true", "two-way", "true false"),
        ("t", "ENTAILMENT UNKNOWN", "three-way", "ENTAILMENT UNKNOWN CONTRADICTION"),
        # Here NO is taken: it means contradiction.
        ("t", "YES UNKNOWN NO", "two-way", "entailment no_entailment"),
        ("premise", "neutral", "three-way", "entailment neutral contradiction"),
    ],
)
def test_spelling_extends_to_labels_that_the_file_lacks(read, tag, labels, scheme, expected):
    other = {"t1": "t2", "t": "h", "premise": "hypothesis"}[tag]
    pairs = (f'<pair label="{x}" {tag}="a" {other}="b"/>' for x in labels.split(" "))
    layout = read(f"<d>{''.join(pairs)}</d>").layout
    assert " ".join(spelling_for(layout, scheme).values()) == expected


@given(st.text(" \t\r\n'=+-@＝a1", max_size=5))
def test_no_cell_is_a_formula_and_escaping_can_be_undone(text):
    [[_, cell]] = csv.reader(io.StringIO(next(csv_lines([[1, text]])).decode(), newline=""))
    assert unescape_cell(cell) == text
    assert not cell.lstrip().startswith(tuple("=+-@＝")) or cell[1:].isdigit()


IDS = st.text("a1 %20'=\"<&,猫\n", min_size=1, max_size=5).map(str.strip).filter(bool)
NAMES = st.sampled_from(["Pred", "error", "a b", "a_b", "1", "", "xmlns", "t1", "entailment"])


@pytest.mark.parametrize("format", MEDIA_TYPES)
@given(
    st.dictionaries(IDS, st.sampled_from([*LABELS["three-way"], None]), min_size=1, max_size=4),
    st.dictionaries(NAMES, st.sampled_from(["\x00<\n", 1, None, {"k": []}]), max_size=3),
)
def test_every_output_reads_back_as_a_run(read, save, format, answers, extra):
    pairs = [{"id": id, "premise": "p", "hypothesis": "h", "label": "c", **extra} for id in answers]
    file = read(json.dumps(pairs))
    output = written(format, file, answers.values(), "three-way")
    run = RunFile(save(output, "output"), file.layout, {})
    assert [(each.id, each.prediction.label) for each in run] == list(answers.items())
