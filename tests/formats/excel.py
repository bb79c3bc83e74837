"""Builds a workbook from the parts, and with the XML, that Excel saves."""

import io
import zipfile
from dataclasses import dataclass
from xml.sax.saxutils import escape, quoteattr

import openpyxl

_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n'
_OPEN = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_OPEN}/spreadsheetml/2006/main"'
_RELATION = f"{_OPEN}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_PARTS = {
    "worksheet": "worksheets/sheet1.xml",
    "styles": "styles.xml",
    "sharedStrings": "sharedStrings.xml",
}


@dataclass
class Cell:
    """A cell by its stored value, its type, and its format's code or built-in number."""

    value: object = None
    type: str | None = None
    format: str | int = 0
    formula: str | None = None


@dataclass
class Markup:
    """A shared string as the XML inside its `si`."""

    xml: str


def excel(rows, merges=(), properties="", calculation=""):
    strings, formats = [], [0]

    def cell(place, given):
        if not isinstance(given, Cell):
            given = Cell(given)
        value, type = given.value, given.type
        if isinstance(value, str | Markup) and not type:
            text = getattr(value, "xml", None) or f'<t xml:space="preserve">{escape(value)}</t>'
            value, type = _number_in(strings, text), "s"
        attributes = f' s="{_number_in(formats, given.format)}"' + (f' t="{type}"' if type else "")
        formula = f"<f>{escape(given.formula)}</f>" if given.formula else ""
        stored = "" if value is None else f"<v>{value}</v>"
        return f'<c r="{place}"{attributes}>{formula}{stored}</c>'

    data = "".join(
        f'<row r="{number}" spans="1:{len(row)}" x14ac:dyDescent="0.25">'
        + "".join(cell(f"{chr(65 + column)}{number}", each) for column, each in enumerate(row))
        + "</row>"
        for number, row in enumerate(rows, 1)
        if row
    )
    merged = "".join(f'<mergeCell ref="{each}"/>' for each in merges)
    files = {
        "[Content_Types].xml": _content_types(),
        "_rels/.rels": _relations({"officeDocument": "xl/workbook.xml"}),
        "xl/_rels/workbook.xml.rels": _relations(_PARTS),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATION}">'
        '<fileVersion appName="xl" lastEdited="7" lowestEdited="7" rupBuild="27328"/>'
        f'<workbookPr {properties} defaultThemeVersion="166925"/>'
        '<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>'
        f'<calcPr calcId="191029" {calculation}/></workbook>',
        "xl/worksheets/sheet1.xml": f"<worksheet {_MAIN} "
        f'xmlns:mc="{_OPEN}/markup-compatibility/2006" mc:Ignorable="x14ac" '
        'xmlns:x14ac="http://schemas.microsoft.com/office/spreadsheetml/2009/9/ac">'
        f'<dimension ref="A1:{chr(64 + max(map(len, rows)))}{len(rows)}"/>'
        '<sheetViews><sheetView tabSelected="1" workbookViewId="0"/></sheetViews>'
        '<sheetFormatPr defaultRowHeight="15" x14ac:dyDescent="0.25"/>'
        f"<sheetData>{data}</sheetData>"
        + (f'<mergeCells count="{len(merges)}">{merged}</mergeCells>' if merges else "")
        + "</worksheet>",
        "xl/styles.xml": _styles(formats),
        "xl/sharedStrings.xml": f'<sst {_MAIN} uniqueCount="{len(strings)}">'
        + "".join(f"<si>{each}</si>" for each in strings)
        + "</sst>",
    }
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in files.items():
            archive.writestr(name, _HEAD + xml)
    return content.getvalue()


def _number_in(table, entry):
    if entry not in table:
        table.append(entry)
    return table.index(entry)


def _content_types():
    parts = {"sheet.main": "workbook.xml"} | _PARTS
    return (
        f'<Types xmlns="{_OPEN}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        + "".join(
            f'<Override PartName="/xl/{path}" ContentType="{_TYPE}.{kind}+xml"/>'
            for kind, path in parts.items()
        )
        + "</Types>"
    )


def _relations(targets):
    entries = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATION}/{kind}" Target="{path}"/>'
        for number, (kind, path) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_OPEN}/package/2006/relationships">{entries}</Relationships>'


def _styles(formats):
    own = {code: 176 + n for n, code in enumerate(formats) if isinstance(code, str)}
    codes = "".join(f'<numFmt numFmtId="{id}" formatCode={quoteattr(x)}/>' for x, id in own.items())
    plain = 'fontId="0" fillId="0" borderId="0"'
    styles = "".join(f'<xf numFmtId="{own.get(x, x)}" {plain} xfId="0"/>' for x in formats)
    return (
        f'<styleSheet {_MAIN}><numFmts count="{len(own)}">{codes}</numFmts>'
        '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>'
        '<fills count="1"><fill><patternFill patternType="none"/></fill></fills>'
        '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
        f'<cellStyleXfs count="1"><xf numFmtId="0" {plain}/></cellStyleXfs>'
        f'<cellXfs count="{len(formats)}">{styles}</cellXfs>'
        '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
        "</styleSheet>"
    )


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()
