"""Web pages and Word documents, which are both read by way of HTML."""

import re
import zipfile

from yueni.errors import InvalidInput, TooLarge, YueniError
from yueni.formats.decoding import TextFile
from yueni.formats.source_files import limits
from yueni.formats.source_files.draft import Draft
from yueni.formats.source_files.merged_cells import without_merged_cells

_WORD_STYLES = "p[style-name='Title'] => h1:fresh"


def read_html(file: TextFile, draft: Draft) -> None:
    with file.open() as text:
        markup = text.read(limits.HTML_CHARACTERS + 1)
    if len(markup) > limits.HTML_CHARACTERS:
        message = f"{file.name} is past the limit of {limits.HTML_CHARACTERS:,} characters of HTML."
        raise TooLarge("file_too_large", f"{message} Split it.")
    draft.write(_as_shown(markup, draft))
    if not draft.length:
        draft.notices.append(f"{file.name} shows no text. Scripts are not run.")


def read_word(file: TextFile, draft: Draft) -> None:
    import mammoth

    try:
        with file.path.open("rb") as stream:
            members = zipfile.ZipFile(stream).infolist()
            _check_unpacked_size(file.name, members)
            markup = mammoth.convert_to_html(
                stream,
                style_map=_WORD_STYLES,
                include_embedded_style_map=False,
                convert_image=lambda image: [],
            ).value
    except YueniError:
        raise
    except Exception as error:  # A damaged document fails in mammoth in any number of ways.
        message = f"{file.name} is not a readable Word document. Save it again as docx or PDF."
        raise InvalidInput("invalid_file", message) from error
    draft.write(_as_shown(markup, draft))
    if not draft.length and any("/media/" in member.filename for member in members):
        message = f"{file.name} has pictures and no text, as a scan does. Run OCR on it first."
        raise InvalidInput("no_text", message)


def _check_unpacked_size(name: str, members: list[zipfile.ZipInfo]) -> None:
    markup = [each for each in members if each.filename.endswith((".xml", ".rels"))]
    for what, counted, limit in (
        ("bytes", members, limits.WORD_BYTES),
        ("bytes of XML", markup, limits.WORD_MARKUP_BYTES),
    ):
        if (size := sum(member.file_size for member in counted)) > limit:
            message = f"{name} unpacks to {size:,} {what}; the limit is {limit:,}. Split it."
            raise TooLarge("file_too_large", message)


def _as_shown(markup: str, draft: Draft) -> str:
    # Its parsers take a while to load, and most files need none.
    from yueni.text.transcripts.from_html import transcribe_html

    # The tags around it have even a bare fragment read as HTML.
    page = transcribe_html(f"<div>{without_merged_cells(markup, draft)}</div>")
    lines = (line.rstrip() for line in (page.text if page else "").split("\n"))
    shown = re.sub(r"(?<=\S) {2,}", " ", "\n".join(lines))
    return re.sub(r"\n{3,}", "\n\n", shown).strip()
