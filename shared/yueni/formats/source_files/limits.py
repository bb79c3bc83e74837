"""Limits on a source file, beside that on the text which it gives."""

PAGES = 5_000
# All that a Word document unpacks to, and of that its XML, which is held in memory.
WORD_BYTES = 2**30
WORD_MARKUP_BYTES = 64 * 2**20
# With scripts, styles and inline pictures.
HTML_CHARACTERS = 50_000_000
# Of one sheet or table, counting the empty ones.
CELLS = 20_000_000
