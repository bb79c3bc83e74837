import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from yueni.annotation.gate_xml.document import Feature, GateAnnotation, GateDocument
from yueni.annotation.gate_xml.pairs import GatePairs
from yueni.annotation.gate_xml.reading import parse_gate
from yueni.annotation.gate_xml.writing import write_gate
from yueni.errors import InvalidInput

# As a person might leave it: ids that are only labels, CDATA, other Java types, relations,
# and a construction that has no `reference_to` yet.
CORRECTED = """<?xml version='1.0' encoding='UTF-8'?>
<GateDocument>
<GateDocumentFeatures><Feature><Name className="java.lang.String">tags</Name>
<Value className="java.util.ArrayList" itemClassName="java.lang.String">a;b</Value></Feature>
</GateDocumentFeatures>
<TextWithNodes><Node id="a"/>😀 <Node id="b"/><![CDATA[Ann & Bo]]><Node id="c"/>, who sang\
<Node id="d"/>.<Node id="e"/>
<Node id="f"/>Ann<Node id="g"/> <Node id="spare"/>sang.<Node id="h"/></TextWithNodes>
<AnnotationSet>
<Annotation Id="3" Type="conjunction" StartNode="b" EndNode="c">
<Feature><Name>E1</Name><Value>Ann</Value></Feature>
<Feature><Name>construction_id</Name><Value className="java.lang.Integer">2</Value></Feature>
</Annotation>
<Annotation Id="4" Type="reference_to" StartNode="f" EndNode="g">
<Feature><Name>construction_id</Name><Value>2</Value></Feature></Annotation>
<Annotation Id="5" Type="rel_clause" StartNode="b" EndNode="d"/>
</AnnotationSet>
<AnnotationSet Name="Original markups">
<Annotation Id="0" Type="pair" StartNode="a" EndNode="h">
<Feature><Name>id</Name><Value>7</Value></Feature>
<Feature><Name>entailment</Name><Value>YES</Value></Feature></Annotation>
<Annotation Id="1" Type="t" StartNode="a" EndNode="e"/>
<Annotation Id="2" Type="h" StartNode="f" EndNode="h"/>
</AnnotationSet>
<RelationSet><Relation Id="6" Type="coref" Members="3;4"/></RelationSet>
</GateDocument>"""


def parse(xml):
    return parse_gate(xml.encode(), "doc.xml")


def written(document):
    return b"".join(write_gate(document))


def test_a_corrected_document_gives_its_marks():
    [pair] = GatePairs(parse(CORRECTED), "doc.xml").marked()
    conjunction, clause = pair.annotations
    assert (pair.id, pair.label, pair.premise) == ("7", "entailment", "😀 Ann & Bo, who sang.")
    assert (conjunction.premise.start, conjunction.premise.end) == (2, 10)
    assert (conjunction.hypothesis.text, conjunction.parts["E1"].start) == ("Ann", 2)
    assert (clause.phenomenon, clause.hypothesis) == ("APP", None)


def test_a_round_trip_keeps_types_relations_and_spare_nodes():
    document = parse(CORRECTED)
    assert parse_gate(written(document), "again.xml") == document
    assert b'itemClassName="java.lang.String"' in written(document)
    assert b'Members="3;4"' in written(document)
    assert b'Type="conjunction" StartNode="3" EndNode="11"' in written(document)


TEXT = st.text("ab <>&\"'\r\n\t]é日😀𠮷\x85\x91", max_size=30)


@st.composite
def documents(draw):
    text = draw(TEXT)
    offsets = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    features = st.lists(st.builds(Feature, TEXT, TEXT), max_size=2)
    annotation = st.builds(
        lambda type, span, features: GateAnnotation("1", type, *span, features),
        TEXT,
        offsets,
        features,
    )
    sets = st.dictionaries(st.none() | TEXT, st.lists(annotation, max_size=4), max_size=3)
    return GateDocument(text, draw(sets), draw(features))


@given(documents())
def test_any_document_survives_a_round_trip_with_utf16_node_ids(document):
    xml = written(document)
    assert parse_gate(xml, "doc.xml") == document
    body = etree.fromstring(xml).find("TextWithNodes")
    before = body.text or ""
    for node in body:
        assert int(node.get("id")) == len(before.encode("utf-16-le")) // 2
        before += node.tail or ""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('StartNode="b" EndNode="c"', 'StartNode="x" EndNode="c"', "line 9: .* node 'x'"),
        ('StartNode="b" EndNode="c"', 'StartNode="c" EndNode="b"', "ends before it starts"),
        ('<Node id="spare"/>', "<b>!</b>", "only empty <Node>"),
        ("TextWithNodes", "Text", "GATE XML has <TextWithNodes>"),
        ('Type="h"', 'Type="x"', "1 pair, 1 t and 0 h"),
        ('StartNode="b" EndNode="d"', 'StartNode="b" EndNode="g"', "within one premise"),
    ],
)
def test_a_damaged_document_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(InvalidInput) as refusal:
        GatePairs(parse(CORRECTED.replace(old, new)), "doc.xml").marked()
    assert re.search(cause, refusal.value.message)
