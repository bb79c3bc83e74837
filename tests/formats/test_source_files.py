import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.source_samples import PICTURE, docx, paragraph, pdf, words, xlsx
from yueni import YueniError
from yueni.formats.source_files import Limits, SourceReader, limits
from yueni.formats.source_files.layout import Piece, page_markdown
from yueni.search.structured import as_markdown, structured_sentences
from yueni.text.outline import outline

ROWS = [["Plan", "Price", "Seats"], ["Basic", "$5", "1"], ["Team", "$20", "10"]]
TEAM = "Plan: Team, Price: $20, Seats: 10"


@pytest.fixture
def read(tmp_path):
    def read(name, content, characters=10_000):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        reader = SourceReader(Limits(10, characters))
        reader.add(path, name)
        return reader

    return read


def sentences(reader):
    """Each as it reads, with what it stands under and its page or sheet."""
    [document] = reader.documents
    found = outline(document.text)
    return {
        each.text: (
            None if each.parent is None else found[each.parent].text,
            document.locate(each.start),
        )
        for each in found
    }


def delimited(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


def test_a_pdf_keeps_its_headings_lists_tables_and_pages(read):
    first = (
        words("Returns", size=16)
        + words("Goods may be returned within thirty days of their de-", y=670)
        + words("livery, if they are unused.", y=658)
        + "".join(words("-", y=y) + words(x, 100, y) for x, y in [("Shoes", 630), ("Hats", 618)])
    )
    table = "".join(
        words(cell, 72 + 100 * column, 670 - 14 * row)
        for row, cells in enumerate(ROWS)
        for column, cell in enumerate(cells)
    )
    found = sentences(read("terms", pdf(first, "", words("Prices", size=16) + table)))
    rule = "Goods may be returned within thirty days of their delivery, if they are unused."
    assert found[rule] == ("Returns", {"page": 1})
    assert found["Hats"] == (rule, {"page": 1})
    assert found[TEAM][1] == {"page": 3}


def test_a_scan_is_refused_and_a_scanned_page_is_named(read):
    with pytest.raises(YueniError, match=r"scan\.pdf has no text.*OCR"):
        read("scan.pdf", pdf(PICTURE, f"{PICTURE}\n{words('2')}"))
    [notice] = read("mixed.pdf", pdf(words("The mill grinds rye."), PICTURE)).notices
    assert "not read: 2." in notice


def test_a_word_document_reads_as_with_its_changes_accepted(read):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in ROWS)
    table = "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"
    changed = (
        "<w:p><w:del><w:r><w:delText>It is free.</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>It is paid.</w:t></w:r></w:ins></w:p>"
    )
    found = sentences(read("a.docx", docx(paragraph("Fees", "Heading1") + changed + table)))
    assert found["It is paid."] == ("Fees", {})
    assert TEAM in found
    assert "It is free." not in found


def test_html_is_what_a_browser_shows(read):
    page = "<h1>Fees</h1><!-- It is free. --><script>free()</script><p>It is <b>paid</b>.</p>"
    assert read("a.HTML", page).documents[0].text == "# Fees\n\nIt is paid."


def test_a_merged_cell_serves_each_of_its_rows(read):
    page = (
        "<table><tr><th colspan=3>Rents<tr><th>Floor<th>Room<th>Rent"
        "<tr><td rowspan=2>First<td>A<td>$900<tr><td>B<td>$950</table>"
    )
    assert "Floor: First, Room: B, Rent: $950" in sentences(read("a.html", page))


def test_a_pdfs_cell_may_begin_above_its_row(read):
    header = words("Plan", 72, 700) + words("Support", 172, 700)
    row = words("Team", 72, 668) + words("Chat and", 172, 680) + words("phone", 172, 668)
    assert "Plan: Team, Support: Chat and phone" in sentences(read("a.pdf", pdf(header + row)))


def test_a_workbook_names_its_sheets_and_leaves_out_the_hidden(read):
    book = xlsx(["Old"], Notes=[["Tax is extra."]], Old=[["It is free."]], Plans=ROWS)
    reader = read("a.xlsx", book)
    found = sentences(reader)
    assert found["Tax is extra."][1] == {"sheet": "Notes"}
    assert found[TEAM][1] == {"sheet": "Plans"}
    assert "free" not in reader.documents[0].text
    assert "'Old'" in reader.notices[0]


@pytest.mark.parametrize(
    "content",
    [
        delimited(ROWS, ";").encode("utf-16"),
        delimited(ROWS, "\t"),
        delimited([["Prices, by plan"], ["Exported", "2026-01-05"], [], *ROWS]),
        delimited([ROWS[0], [], ROWS[1], ["", "", ""], ROWS[0], ROWS[2]]),
        delimited([["", *row, ""] for row in ROWS]),
        delimited([["Site", "Staff"], ["Oslo", "4"], [], *ROWS]),
        f"```csv\n{delimited(ROWS)}```\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    assert TEAM in sentences(read("a.csv", content))


def test_markdown_keeps_its_fences(read):
    text = "```html\n<html>\n```\nThen close it.\n```html\n</html>\n```"
    assert read("a.md", text).documents[0].text == text


def test_a_header_of_two_rows_names_its_columns_with_both(read):
    found = sentences(read("a.csv", "Plan,Price,\n,Monthly,Yearly\nTeam,$20,$200\n"))
    assert "Plan: Team, Price Monthly: $20, Price Yearly: $200" in found


def test_a_form_has_no_header(read):
    found = sentences(read("a.csv", "Rent,$900\nDeposit,$1800\n"))
    assert list(found) == ["Rent, $900", "Deposit, $1800"]


def test_a_folder_is_read_in_order_and_says_what_it_left(tmp_path):
    (tmp_path / "b").mkdir()
    for name in "b/c.md", "a.txt", "answer.txt", ".secret.txt", "~$lock.docx", "logo.png":
        (tmp_path / name).write_text("Text.")
    reader = SourceReader(Limits(10, 100))
    reader.leave_out(tmp_path / "answer.txt")
    reader.add(tmp_path, "docs/")
    assert [each.id for each in reader.documents] == ["docs/a.txt", "docs/b/c.md"]
    assert reader.notices == ["In docs/, these are of no kind that is read: 'logo.png'."]


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("cut.pdf", b"%PDF-1.4\n1 0 obj", "invalid_file"),
        ("cut.docx", docx("")[:40], "invalid_file"),
        ("open.docx", docx("<w:p>"), "invalid_file"),
        ("old.doc", b"\xd0\xcf\x11\xe0\0", "unsupported_format"),
        ("scan.png", b"\x89PNG\r\n", "unsupported_format"),
        ("quote.csv", 'a,b\n"c,d\ne,f\n', "invalid_row"),
        ("sum.xlsx", xlsx(Sums=[["Total", "=1+1"]]), "unsaved_formula"),
        ("long.pdf", pdf(*[words("The mill grinds rye.")] * 3), "too_many_pages"),
        ("packed.docx", docx(" " * 2_000), "file_too_large"),
        ("long.txt", "a" * 101, "documents_too_long"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_cannot_be_read_is_refused_by_name(read, monkeypatch, name, content, code):
    monkeypatch.setattr(limits, "PAGES", 2)
    monkeypatch.setattr(limits, "WORD_MARKUP_BYTES", 1_000)
    with pytest.raises(YueniError, match=name) as refused:
        read(name, content, characters=100)
    assert refused.value.code == code


def test_search_reads_rows_and_fields_with_their_names(read):
    def texts(text):
        return [each.text for each in structured_sentences(text)]

    assert TEAM in texts(read("a.csv", delimited(ROWS)).documents[0].text)
    assert "plan: Team price: 20" in texts('[{"plan": "Team", "price": 20}]')
    assert texts("<p>It is paid.</p><!-- It is free. -->") == ["It is paid."]
    assert as_markdown("It is paid.") is None


@given(st.lists(st.tuples(*[st.integers(0, 60)] * 2, *[st.integers(0, 12)] * 2), max_size=30))
def test_no_word_of_a_page_is_lost_wherever_it_lies(boxes):
    pieces = [Piece(f"w{n}x", x, x + w, y, y + h) for n, (x, y, w, h) in enumerate(boxes)]
    text = page_markdown(pieces)
    assert all(piece.text in text for piece in pieces)
