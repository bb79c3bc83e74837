import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yueni.text.alignment import Alignment
from yueni.text.inline import plain
from yueni.text.outline import ancestors, outline


def paths(document):
    sentences = outline(document)
    return [
        " > ".join(sentences[each].text for each in (*ancestors(sentences, number), number))
        for number in range(len(sentences))
    ]


@pytest.mark.parametrize(
    ("document", "last"),
    [
        ("# Fees\n## Basic\nFree.\n## Pro\nIt is $9.", "Fees > Pro > It is $9."),
        ("Allowed:\n- Cats\n\nBanned:\n- Dogs\n- Rats", "Banned: > Rats"),
        ("Banned:\n- Dogs\n\nThe park shuts at six.", "The park shuts at six."),
        ("- **Pro**\n  - Fast\n  - Costs $9", "Pro > Costs $9"),
        ("1. **集計**:\n   まず数える。", "集計: > まず数える。"),
        ("Q: Cash?\nA: No.\n\nQ: Cards?\nA: Yes.", "Q: Cards? > A: Yes."),
        ("K2 kettle\nIt holds two litres.", "K2 kettle > It holds two litres."),
        ("【本館】\n月曜は休み。\n【別館】\n火曜は休み。", "【別館】 > 火曜は休み。"),
        ("Tenants shall not:\n(a) smoke;\n(b) sublet.", "Tenants shall not: > sublet."),
        ("この薬は食前には飲め\nません。水で飲んでください。", "水で飲んでください。"),
    ],
)
def test_a_sentence_stands_under_its_heading_or_lead_in(document, last):
    assert paths(document)[-1] == last


@pytest.mark.parametrize(
    "table",
    [
        "| Hut | Beds | Warden |\n|---|---|---|\n| Alm | 8 | ✅ |\n| Col | 12 | ❌ |",
        "Hut,Beds,Warden\nAlm,8,Yes\nCol,12,No",
        "Hut\tBeds\tWarden\r\nAlm\t8\tYes\r\nCol\t12\tNo\r\n",
        "Hut\n\nBeds\n\nWarden\n\nAlm\n\n8\n\nYes\n\nCol\n\n12\n\nNo",
        "<table><tr><th>Hut<th>Beds<th>Warden<tr><td>Alm<td>8<td>Yes<tr><td>Col<td>12<td>No</table>",
        "<table>\n<thead><tr><th>Hut</th> <th>Beds</th><th>Warden</th></tr></thead>\n"
        "<tbody>\n <tr>\n<td><p>Col</p></td>\n<td>12</td><td>No</td></tr>\n</tbody></table>",
    ],
)
def test_a_row_names_its_cells_in_any_format(table):
    assert paths(table)[-1] == "Hut: Col, Beds: 12, Warden: No"


@pytest.mark.parametrize(
    "lines",
    [
        ["The price is $9,200 per year.", "The deposit is $3,000 in total."],
        ["基本料金は1,200円です。", "年会費は5,000円です。"],
        ["Basic: $1,200", "Pro: $2,400"],
        ["Well, it rained", "Still, we went"],
        ["Add a <style> block.", "Then close the </div> and save."],
    ],
)
def test_prose_is_not_taken_for_a_table_or_a_page(lines):
    read = " ".join(paths("\n\n".join(lines)))
    assert all(word in read for line in lines for word in line.split() if word != "</div>")


@pytest.mark.parametrize(
    ("document", "read"),
    [
        (
            "- [x] Review\n- [ ] Load test. Ask Li.",
            ["Done: Review", "To do: Load test.", "Ask Li."],
        ),
        ("- [ ] 審査\n* [X] 負荷試験", ["未完了: 審査", "完了: 負荷試験"]),
        ('<ul><li><input type="checkbox" checked> Review</li></ul>', ["Done: Review"]),
        ("Pro costs ~~$15~~ $12.", ["Pro costs $12."]),
        ("~~We shut at six. Come early.~~ We shut at nine.", ["We shut at nine."]),
        ("- ~~Cash~~\n- Cards", ["Cards"]),
        ("|Plan|Fee|\n|-|-|\n|Pro|~~$15~~ $12|", ["Plan|Fee", "Plan: Pro, Fee: $12"]),
        ("<p>Pro costs <del>$15</del> <ins>$12</ins> a month.</p>", ["Pro costs $12 a month."]),
        ("It takes ~5 to ~7 days.", ["It takes ~5 to ~7 days."]),
    ],
)
def test_a_box_is_read_in_words_and_what_is_struck_out_is_not_read(document, read):
    assert [each.text for each in outline(document)] == read


def test_a_japanese_row_says_its_marks_in_words():
    table = "| 店 | 配達 | 駐車場 |\n|---|---|---|\n| 本店 | ○ | × |"
    assert paths(table)[-1] == "店: 本店, 配達があります, 駐車場はありません"


def test_a_name_with_its_value_is_no_header():
    table = "<table><tr><th>Weight</th><td>2 kg</td></tr><tr><th>Price</th><td>$9</td></tr></table>"
    assert paths(table) == ["Weight, 2 kg", "Price, $9"]


def test_a_title_may_come_before_csv_or_json():
    assert paths("Huts\nHut,Beds\nCol,12")[-1] == "Huts > Hut: Col, Beds: 12"
    assert paths('Result: {"open": false}')[-1] == "Result: > open: no"


def test_every_part_of_a_wide_row_has_its_name_and_columns():
    header, row = (" | ".join(f"{x}{n}" for n in range(200)) for x in "cv")
    parts = paths(f"| {header} |\n|---|\n| {row} |")
    parts = [each for each in parts if ": " in each]
    assert all(each.startswith("c0: v0, ") for each in parts)
    assert all(any(f"c{n}: v{n}" in each for each in parts) for n in range(200))


def test_json_keeps_its_keys_and_nesting():
    order = {"orderId": 7, "gift": False, "items": [{"name": "鍋", "tags": ["a", "b"], "n": None}]}
    assert paths(json.dumps(order)) == [
        "order Id: 7",
        "order Id: 7 > gift: no",
        "order Id: 7 > items:",
        "order Id: 7 > items: > name: 鍋",
        "order Id: 7 > items: > name: 鍋 > tags:",
        "order Id: 7 > items: > name: 鍋 > tags: > a, b",
        "order Id: 7 > items: > name: 鍋 > n: unknown",
    ]


def test_html_reads_as_a_browser_shows_it():
    page = (
        "<style>p {}</style><h1>Q&amp;A</h1><!-- Old. --><p hidden>Gone.</p>"
        "<p style='display: none'>Gone.</p><script>run()</script><p>It is\n<b>free</b>.</p>"
    )
    assert paths(page) == ["Q&A", "Q&A > It is free."]
    assert [page[each.start : each.end] for each in outline(page)][-1] == "It is\n<b>free</b>."


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("**It** opened in `1932` [1][2] 🎉.", "It opened in 1932 ."),
        ("See [the form](https://example.com/a).", "See the form (https://example.com/a)."),
        ("See [the form](form.pdf).", "See the form (form.pdf)."),
        ("Tolls ended (guide.pdf, p. 3).", "Tolls ended."),
        ("Ports [5, 999] and items[0] (only .docx files).",) * 2,
        ("It is 2*3*4, 2**10, 10² or 1½.", "It is 2×3×4, 2^10, 10^2 or 1 1⁄2."),
        ("Tolls ended (in 1988).", "Tolls ended (in 1988)."),
        ("橋は緑色です（出典：案内）【1】。", "橋は緑色です。"),
    ],
)
def test_markup_and_citations_are_read_away(line, expected):
    assert plain(line) == expected


PIECES = [
    *(
        "It is 3.",
        "漢。",
        "\n",
        "\n\n",
        "- ",
        "  ",
        "# ",
        "|",
        "|---|",
        ":",
        ",",
        "**",
        "\t",
        "✅",
        "・",
    ),
    *("<p>", "</p>", "<li>", "<tr>", "<td>", "<!--", "-->", "&amp;", "&#", "<![", "```", "\\"),
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
).map(lambda value: json.dumps([value]))


@given(st.lists(st.sampled_from(PIECES)).map("".join) | JSON | st.text())
def test_any_text_gives_ordered_sentences_within_it(document):
    sentences = outline(document)
    assert all(0 <= each.start <= each.end <= len(document) and each.text for each in sentences)
    assert all(one.start <= other.start for one, other in pairwise(sentences))
    assert all(each.parent is None or each.parent < n for n, each in enumerate(sentences))


@given(st.text("abc *", min_size=1), st.data())
def test_a_stretch_is_found_again_behind_markup(text, data):
    read = text.replace("*", "")
    start = data.draw(st.integers(0, len(read)))
    found = Alignment(read, text).find(start, len(read))
    assert found is None or 0 <= found[0] < found[1] <= len(text)
    assert Alignment(text, text).find(0, len(text)) == (0, len(text))
