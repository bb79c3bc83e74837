import csv
import gzip
import io
import json
from unittest.mock import patch
from xml.sax.saxutils import escape

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from yueni.errors import InvalidInput
from yueni.formats import json_records, safe_xml
from yueni.formats.pairs import Layout
from yueni.formats.runs import RunFile

AWKWARD = st.sampled_from([*"\"',;\t\n&<>[]{}\\ aé猫😀", "&amp;", "]]", "-->", '""'])
TEXTS = st.lists(AWKWARD, max_size=12).map(lambda parts: "".join(parts).strip() or "x")
PAIRS = st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=6)


def texts(file):
    return [(pair.premise, pair.hypothesis) for pair in file]


@given(PAIRS, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_a_spreadsheets_table_reads_back(read, pairs, separator, quoting):
    table = io.StringIO()
    csv.writer(table, delimiter=separator, quoting=quoting).writerows([("t", "h"), *pairs])
    try:
        file = read(table.getvalue())
    except InvalidInput as error:
        assert error.code == "ambiguous_quoting"
        file = read(table.getvalue(), quoting="standard")
    assert texts(file) == pairs


@given(PAIRS)
def test_a_corpus_with_bare_quotation_marks_reads_back(read, pairs):
    pairs = [('A 5" nail', "x"), *[tuple(" ".join(x.split()) for x in pair) for pair in pairs]]
    assert texts(read("t\th\n" + "".join(f"{t}\t{h}\n" for t, h in pairs))) == pairs


@given(PAIRS, st.integers(1, 50), st.sampled_from([None, 1]), st.booleans())
def test_json_reads_back_wherever_blocks_end(read, pairs, block, indent, as_lines):
    objects = [{"t": t, "h": h, "x": [-1.5e10, None, True]} for t, h in pairs]
    lines = "\n".join(json.dumps(each, indent=indent) for each in objects)
    with patch.object(json_records, "BLOCK_CHARACTERS", block):
        file = read(lines if as_lines else json.dumps(objects, indent=indent))
        assert texts(file) == pairs
        if as_lines and not indent:
            assert [pair.line for pair in file] == list(range(1, len(pairs) + 1))


@given(PAIRS, st.integers(1, 90))
def test_xml_reads_back_wherever_blocks_end(read, pairs, block):
    assume(not any("]]>" in h for _, h in pairs))
    body = "".join(
        f'<pair x="R&D"><t>{escape(t)}</t><!-- & --><h><![CDATA[{h}]]></h></pair>' for t, h in pairs
    )
    with patch.object(safe_xml, "BLOCK_CHARACTERS", block):
        assert texts(read(f"<d>{body}</d>")) == pairs


SOUND_FILES = [
    b'id,t,h,label\n1,"a,""b",c,Y\n2,d,e,N\n',
    'id\tt\th\tlabel\n1\t猫\t"c\tY\n'.encode("utf-16"),
    b'{"id": 1, "t": "a\\u00e9", "h": "b", "label": "e", "probabilities": {"neutral": 1}}\n',
    b'{"pairs": [{"id": 1, "t": "a", "h": "b", "label": "F", "confidence": 0.5}], "n": 1}',
    b'<!DOCTYPE d SYSTEM "d"><d><pair id="1" label="Y"><t>a&#38;</t><h x="1">b</h></pair></d>',
    b"1 Y 0.9\n2 ERROR 0\n",
    gzip.compress(b"t,h\na,b\n", mtime=0),
]
EDITS = st.tuples(
    st.integers(0, 100), st.integers(0, 6), st.binary(max_size=2) | AWKWARD.map(str.encode)
)


@settings(max_examples=600)
@given(st.sampled_from(SOUND_FILES), st.lists(EDITS, min_size=1, max_size=3))
def test_a_damaged_file_is_read_or_refused_by_name(read, save, content, edits):
    for at, cut, inserted in edits:
        at %= len(content) + 1
        content = content[:at] + inserted + content[at + cut :]
    try:
        file = read(content)
        assert len([pair.model_dump_json() for pair in file]) == file.total
    except InvalidInput as error:
        assert "mine" in error.message
    try:
        gold = Layout(name="gold", scheme="two-way")
        assert all(answer.id for answer in RunFile(save(content), gold, {}, "mine"))
    except InvalidInput as error:
        assert "mine" in error.message
