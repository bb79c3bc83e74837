import pytest

from yueni.annotation.gate_xml.agreement import compare
from yueni.annotation.gate_xml.coverage import PAPER_ROW, measure_coverage
from yueni.annotation.gate_xml.files import read_mapping, read_rule_log
from yueni.annotation.gate_xml.marks import MarkedPair
from yueni.annotation.gate_xml.statistics import count_phenomena
from yueni.errors import InvalidInput

TYPES = {"APP": "apposition", "CONJ": "conjunction", "RMOD": "r_modification"}


def pair(id, *marks, label="entailment"):
    annotations = [
        {"phenomenon": name, "type": TYPES[name], "premise": {"start": start, "end": end}}
        for name, start, end in marks
    ]
    return MarkedPair(id=id, label=label, annotations=annotations)


CORPUS = [
    pair(1, ("APP", 0, 10), ("APP", 20, 30), ("RMOD", 5, 9)),
    pair(2, ("CONJ", 0, 10)),
    pair(3, ("RMOD", 0, 10)),
    pair(4),
    pair(5, ("APP", 0, 10), label="no_entailment"),
]


def test_statistics_count_entailments_only():
    counted = count_phenomena(CORPUS)
    assert counted.entailments == 4
    assert counted.phenomena["APP"].model_dump() == {"annotations": 2, "pairs": 1, "share": 0.25}
    assert counted.phenomena["Any"].model_dump() == {"annotations": 5, "pairs": 3, "share": 0.75}


def test_agreement_sorts_differences_into_minor_and_major():
    other = [pair(1, ("APP", 0, 10), ("APP", 22, 30), ("CONJ", 5, 9)), pair(2, ("CONJ", 0, 10))]
    agreement = compare(CORPUS, other)
    assert (agreement.pairs, agreement.total) == (2, 5)
    assert (agreement.identical, agreement.minor, agreement.major) == (2, 1, 2)
    assert (agreement.consistency, agreement.precision, agreement.recall) == (0.4, 0.75, 0.75)


def test_consistency_is_that_of_the_papers_second_check():
    first = [pair(id, ("APP", 0, 10)) for id in range(112)]
    second = [pair(id, ("APP", 0, 10 if id < 83 else 8)) for id in range(112)]
    assert round(100 * compare(first, second).consistency, 2) == 74.11


def test_files_with_no_pair_in_common_are_refused():
    with pytest.raises(InvalidInput, match="no entailment with the same id"):
        compare(CORPUS, [pair("x")])


def test_coverage_needs_a_mapped_rule_on_the_annotated_span(tmp_path):
    log, mapping = tmp_path / "log.csv", tmp_path / "mapping.tsv"
    log.write_text(
        "Rules applied\nID;Rule;Start;End\n"
        "1;Extract;22;25\n2;extract;0;10\n2;split;10;15\n3;voice;0;10\n5;extract;0;10\n"
    )
    mapping.write_text("rule\tphenomenon\nextract\tapp\nsplit\tconjunction\nvoice\t\n")
    measured = measure_coverage(CORPUS, read_rule_log(log), read_mapping(mapping))
    assert measured.phenomena[PAPER_ROW].model_dump() == {
        "annotated": 2,
        "covered": 1,
        "annotated_share": 0.5,
        "covered_share": 0.25,
    }
    assert measured.ignored_rules == ["voice"]


@pytest.mark.parametrize(
    ("read", "content", "cause"),
    [
        (read_mapping, "rule,phenomenon\nx,APPP\n", "line 2: 'APPP' is not one of"),
        (read_mapping, "rule,phenomenon\n", "has no rows"),
        (read_rule_log, "id,rule,start,end\n1,x,a,2\n", "line 2: start"),
        (read_rule_log, '{"id": "1", "label": "entailment"}\n', "id \\+ explanation"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(tmp_path, read, content, cause):
    path = tmp_path / "file.txt"
    path.write_text(content)
    with pytest.raises(InvalidInput, match=cause):
        read(path)
