"""Limits on a file of pairs, beside those on its bytes and its texts in `yueni.limits`."""

PAIRS = 10_000_000
LINES = 50_000_000
# One row, object or element: room for the longest premise, with every character escaped.
RECORD_CHARACTERS = 16_000_000
ID_CHARACTERS = 1_000
COLUMNS = 1_000
LABELS = 100
# Levels of JSON within a record. XML is held to 256 by its parser.
NESTING = 32
# A workbook's strings are held in memory, unlike the text of other formats.
WORKBOOK_BYTES = 256 * 2**20
# How far down a table its header is looked for.
TITLE_ROWS = 50
# Excel's own limits.
SHEET_ROWS = 2**20
CELL_CHARACTERS = 32_767
