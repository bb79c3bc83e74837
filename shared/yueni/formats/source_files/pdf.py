"""Reads the words of a PDF file with their places, through PDFium."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
from pypdfium2 import raw

from yueni.errors import InvalidInput, TooLarge
from yueni.formats.decoding import TextFile
from yueni.formats.source_files import limits
from yueni.formats.source_files.draft import Draft
from yueni.formats.source_files.layout import Piece, page_markdown
from yueni.text.normalization import fold_width

# PDFium is not safe for threads, even on different files.
_ONE_AT_A_TIME = threading.Lock()
# PDFium puts this mark for a hyphen that ends a line.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")
_UNPRINTED = re.compile(r"[\x00-\x1f\ufffe\uffff]")
# Fonts map some kanji to the radicals that look like them.
_LOOK_ALIKES = re.compile(r"[\u2e80-\u2fdf\ufb00-\ufb06]")
_PAGES_NAMED = 12
# A page with a picture and no more than this, such as a stamp or a number, counts as scanned.
_STAMP_CHARACTERS = 20


def read_pdf(file: TextFile, draft: Draft) -> None:
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(file.path)) as pdf:
            if (pages := len(pdf)) > limits.PAGES:
                message = f"{file.name} has {pages:,} pages; the limit is {limits.PAGES:,}."
                raise TooLarge("too_many_pages", f"{message} Split it.")
            scanned = [number for number in range(1, pages + 1) if _read_page(pdf, number, draft)]
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            message = f"{file.name} needs a password. Save a copy without one."
        else:
            message = f"{file.name} is not a readable PDF file. Save or download it again."
        raise InvalidInput("invalid_file", message) from None
    if not draft.length or len(scanned) == pages:
        message = f"{file.name} has no text to read, and may be a scan. Run OCR on it first."
        raise InvalidInput("no_text", message)
    if scanned:
        named = ", ".join(map(str, scanned[:_PAGES_NAMED]))
        rest = f" and {len(scanned) - _PAGES_NAMED:,} more" if scanned[_PAGES_NAMED:] else ""
        message = (
            f"{file.name} has pages that are only pictures, which are not read: {named}{rest}."
        )
        draft.notices.append(f"{message} If they are scans, run OCR on it first.")


def _read_page(pdf: pdfium.PdfDocument, number: int, draft: Draft) -> bool:
    """Whether it seems to be a scan."""
    with closing(pdf[number - 1]) as page, closing(page.get_textpage()) as characters:
        draft.require_room(characters.count_chars())
        if text := page_markdown(list(_words(characters))):
            draft.begin(page=number)
            draft.write(text)
        pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
        return len(text) <= _STAMP_CHARACTERS and any(True for _ in pictures)


def _words(characters: pdfium.PdfTextPage) -> Iterator[Piece]:
    # The text of a whole range would not keep one character to an index.
    codes = (raw.FPDFText_GetUnicode(characters.raw, at) for at in range(characters.count_chars()))
    for word in _WORD.finditer("".join(chr(min(code, 0x10FFFF)) for code in codes)):
        left, bottom, _, top = characters.get_charbox(word.start(), loose=True)
        right = characters.get_charbox(word.end() - 1, loose=True)[2]
        halves = _UNPRINTED.sub("", word[0]).encode("utf-16-le", "surrogatepass")
        text = _LOOK_ALIKES.sub(lambda x: fold_width(x[0]), halves.decode("utf-16-le", "replace"))
        if text:
            yield Piece(text, left, right, bottom, top, is_cut=word[0][-1] in "\x02\ufffe")
