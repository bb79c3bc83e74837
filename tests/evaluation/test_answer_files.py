import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni import Client
from yueni.check.answer_files import AnswerFile
from yueni.contracts.read_options import ReadOptions
from yueni.errors import InvalidInput
from yueni.formats import json_records
from yueni.formats.list_cells import printed_list

FILES = Path(__file__).with_name("files")
BAKERY = "The bakery opens at seven and closes at four."


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def texts(answer):
    return [document.text for document in answer.documents]


@pytest.fixture
def read(save):
    def read(content, **options):
        path = content if isinstance(content, Path) else save(content)
        return list(AnswerFile(path, "answers", ReadOptions(**options)))

    return read


def test_ragas_prints_its_contexts_into_one_cell(read):
    first, second = read(FILES / "ragas_results.csv")
    assert texts(first)[0].splitlines()[3] == "| Cedar | 2 | 40 |"
    assert texts(second) == ["The centre has three rooms.", "Rooms are booked online."]
    assert (second.question, second.answer) == ("How are rooms booked?", "Rooms are booked online.")


@pytest.mark.parametrize("write", [lambda row: table(row, row.values()), lines])
def test_a_fence_around_the_file_is_passed_over_and_one_in_an_answer_is_kept(read, write):
    answer = "Run this:\n```sh\nls\n```"
    row = {"context": BAKERY, "answer": answer}
    [bare], [fenced] = read(write(row)), read(f"```text\n{write(row)}```\n")
    assert (fenced.answer, texts(fenced), fenced.line) == (answer, [BAKERY], bare.line + 1)


def test_deepeval_files(read):
    [golden] = read(FILES / "deepeval_goldens.json")
    assert (golden.answer, texts(golden)) == ("The bakery opens at seven.", [BAKERY])
    assert read(FILES / "deepeval_input.json")[0].question == "Is the pool heated?"
    first, second = read(FILES / "deepeval_test_run.json")
    assert (first.line, texts(first), second.extra["name"]) == (5, [BAKERY], "test_bread")


def test_nested_records_do_not_depend_on_where_blocks_end(read, monkeypatch):
    cases = [{"actual_output": "a"}, {"actual_output": "b", "context": ["c"]}]
    content = json.dumps({"at": 1234567.25, "scores": [{"n": 1}], "run": {"cases": cases, "n": 22}})
    for size in range(1, 40):
        monkeypatch.setattr(json_records, "BLOCK_CHARACTERS", size)
        assert [(each.answer, texts(each)) for each in read(content)] == [("a", []), ("b", ["c"])]


@pytest.mark.parametrize(
    ("column", "cell", "documents"),
    [
        ("contexts", '["a", "b"]', ["a", "b"]),
        ("contexts", "['a'\n \"b's\"]", ["a", "b's"]),
        ("contexts", "[{'id': 7, 'text': 'a'}]", ["a"]),
        ("contexts", "[]", []),
        ("contexts", "", []),
        ("doc", '[{"room": "Cedar"}]', ['[{"room": "Cedar"}]']),
        ("doc", "[1] It opens. [2]", ["[1] It opens. [2]"]),
        ("doc", "a|b", ["a|b"]),
        ("retrieval_context", "It opens.|Home | About", ["It opens.", "Home | About"]),
        ("retrieval_context", "a|b\n---|---\n1|2", ["a|b\n---|---\n1|2"]),
    ],
)
def test_documents_in_a_cell(read, column, cell, documents):
    [answer] = read(table(["claim", column], ["It opens.", cell]))
    assert texts(answer) == documents


@given(st.lists(st.text()), st.sampled_from([repr, json.dumps]))
def test_a_printed_list_is_read_back(documents, printer):
    assert printed_list(printer(documents)) == documents


def test_columns_can_be_named(read):
    path = FILES / "own_columns.jsonl"
    [answer] = read(path, documents_column="knowledge", answer_column="Hallucinated Answer")
    assert answer.answer == "The head office is in Oslo."
    [both] = read("answer,document,document,faq\na,b,c,d", documents_column="document,faq")
    assert texts(both) == ["b", "c", "d"]


def test_labels_and_gold_spans(read):
    written = [True, 0, "Supported", "neutral", "NO", None]
    answers = read(lines(*({"answer": "a", "doc": "b", "label": each} for each in written)))
    assert [each.gold for each in answers] == [True, False, True, False, False, None]
    row = {"answer": "abc", "doc": "b", "supported": False, "label": "contradiction"}
    [answer] = read(lines(row | {"spans": [{"start": 1, "end": 3, "label": "neutral"}]}))
    assert (answer.gold, answer.gold_spans) == (False, [(1, 3)])
    flipped = {"label_column": "hallucinated", "labels": "1=unsupported,0=supported"}
    assert read("answer,doc,hallucinated\na,b,1", **flipped)[0].gold is False


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("answer,response,doc\na,,c", {}, "answer could be any of .*'response'"),
        ("answer,source,context\na,wikipedia,c", {}, "documents could be any of"),
        ("answer,document,document\na,b,c", {}, "'document' reads them all"),
        ("answer,document,document.1\na,b,c", {}, "documents could be any of"),
        ("answer,doc,input,question\na,b,c,d", {}, "question could be any of"),
        ("answer,doc,supported,label\na,b,true,0", {}, "line 2: the label could be any of"),
        ("answer,doc,label\na,b,billing", {}, "'billing' under 'label' is not a label"),
        ("answer,doc,hallucinated\na,b,0", {"label_column": "hallucinated"}, "or its opposite"),
        ("answer,doc,label,spans\na,b,0,three", {}, "not a list of spans"),
        ("answer,doc\na,b", {"question_column": "asked"}, "there is no 'asked' column"),
        ("answer,doc,model\na,b", {}, "line 2: the row has 2 cells"),
        ('{"answer": "a", "text": "b"}', {}, "line 1: there is no `documents`"),
        ('{"answer": ["a"], "doc": "b"}', {}, "'answer' must be text"),
        ('{"id": 1, "answer": "a", "doc": "b"}\n' * 2, {}, "line 2: the id '1' is also on line 1"),
        (json.dumps({x: [{"answer": "a", "doc": "b"}] for x in "xy"}), {}, "several lists"),
        ("[]", {}, "holds no answers"),
    ],
)
def test_an_unclear_file_is_refused(read, content, options, message):
    with pytest.raises(InvalidInput, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    ("task", "option", "value"),
    [
        ("check", "settings", {"strict": True}),
        ("check", "premise_column", "premise"),
        ("check", "scheme", "five-way"),
        ("check", "explain", True),
        ("check", "sheet", "Sheet1"),
        ("check", "separator", ";"),
        ("judge", "answer_column", "answer"),
        ("judge", "name", "mine"),
        ("annotate", "system", "lexical"),
        ("corpus", "label_column", "label"),
        ("train", "threshold", 0.5),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(save, task, option, value):
    row = {"answer": "a", "doc": "b", "premise": "c", "hypothesis": "d", "label": "yes"}
    with pytest.raises(InvalidInput, match=f"Leave out the `{option}` option"):
        Client().submit(save(lines(row)), task=task, **{option: value})
