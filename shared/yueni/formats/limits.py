"""Limits on the parts of a file. Those on a whole file and on a text are in `yueni.limits`."""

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
