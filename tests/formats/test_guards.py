import gzip
import io
import zipfile

import pytest

from yueni import limits as file_limits
from yueni.errors import InvalidInput
from yueni.formats import limits
from yueni.formats.safe_xml import parse_xml


def test_entities_are_never_declared(refused, save):
    private = save("private", "private.txt")
    for definition in (f'SYSTEM "{private.as_uri()}"', '"ha ha ha"'):
        content = f"<!DOCTYPE d [\n<!ENTITY x {definition}>]><pair><t>&x;</t><h>b</h></pair>"
        assert "line 2: entity declarations" in refused(content)
        with pytest.raises(InvalidInput, match="entity declarations"):
            parse_xml(content.encode("utf-16"), "mine")


def test_a_dtd_is_never_loaded(rows, save):
    dtd = save('<!ENTITY x "private"><!ATTLIST pair label CDATA "Y">', "pairs.dtd")
    content = f'<!DOCTYPE pair SYSTEM "{dtd.as_uri()}"><pair><t>&x;</t><h>b</h></pair>'
    assert rows(content) == [("1", "&x;", "b", None)]


def test_references_mean_what_their_writers_meant():
    content = b"<t>&#145;AT&T&#146; &eacute;&#xA3;&amp;amp; <![CDATA[&amp; &]]><!-- & --></t>"
    assert parse_xml(content, "mine").text == "‘AT&T’ é£&amp; &amp; &"


def test_the_size_limit_holds_after_decompression(refused, monkeypatch):
    monkeypatch.setattr(file_limits, "FILE_BYTES", 2**21)
    assert "limit of 2,097,152 bytes" in refused(gzip.compress(b"t,h\n" + b"a,b\n" * 2**20))


def test_a_workbook_is_measured_before_it_is_unpacked(refused, monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 1000)
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 1001)
    assert "unpacks to 1,001 bytes" in refused(content.getvalue())


@pytest.mark.parametrize(
    "start", ["t,h\n", '{"t": "', "<d><pair><t>a</t><h>b</h></pair><![CDATA["], ids=len
)
def test_an_endless_record_is_refused(refused, start):
    assert "limit of 16,000,000" in refused(start + "a" * (limits.RECORD_CHARACTERS + 2**18))


@pytest.mark.parametrize("depth", [40, 100_000])
def test_deep_json_is_refused(refused, depth):
    assert "32 levels" in refused('{"t": "a", "h": "b", "x": ' + "[" * depth + "]" * depth + "}")


def test_deep_xml_is_refused(refused):
    assert "depth" in refused("<a>" * 300 + "</a>" * 300)


def test_pairs_columns_labels_and_ids_have_limits(refused, monkeypatch):
    assert "1,000 columns" in refused("t,h" + ",x" * 5000 + "\na,b\n")
    assert "100 different" in refused("t,h,label\n" + "".join(f"a,b,x{n}\n" for n in range(101)))
    assert "1,000 characters" in refused(f"id,t,h\n{'7' * 1001},a,b\n")
    monkeypatch.setattr(limits, "PAIRS", 2)
    assert "limit of 2 pairs" in refused("t,h\n" + "a,b\n" * 3)


@pytest.mark.parametrize(
    "template", ["t,h\n{},b\n", '{{"t": "{}", "h": "b"}}', "<pair><t>{}</t><h>b</h></pair>"]
)
def test_the_longest_premise_is_read_whole(rows, template):
    premise = "あ" * file_limits.PREMISE_CHARACTERS
    assert rows(template.format(premise), encoding="utf-8")[0][1] == premise
