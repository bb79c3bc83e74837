"""Opens a file of records in whichever format its content shows."""

from yueni.contracts.read_options import InputFormat, ReadOptions, refuse_options
from yueni.errors import InvalidInput
from yueni.formats.decoding import TextFile
from yueni.formats.delimited import DelimitedFile
from yueni.formats.json_records import JsonFile
from yueni.formats.records import Recogniser, RecordFile

_TABLE_OPTIONS = ("separator", "quoting", "sheet", "header")
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an xls or password-protected workbook",
    b"PAR1": "a Parquet file",
    b"%PDF": "a PDF file",
    b"\xfd7zXZ": "compressed with xz",
    b"BZh9": "compressed with bzip2",
}


def open_records(file: TextFile, options: ReadOptions, recognise: Recogniser) -> RecordFile:
    """The file's records, which can be streamed any number of times.

    `recognise` tells a table's header from the titles above it, and XML records from other
    elements. Records that it does not recognise are still given, for the caller to explain.
    """
    match options.input_format or detect_format(file):
        case "xlsx":
            from yueni.formats.workbook import WorkbookFile

            refuse_options(options, ("encoding", "separator", "quoting"), "a workbook")
            return WorkbookFile(file, options, recognise)
        case "xml":
            from yueni.formats.xml_records import XmlFile

            refuse_options(options, _TABLE_OPTIONS, "an XML file")
            return XmlFile(file, recognise)
        case "json" | "jsonl":
            refuse_options(options, _TABLE_OPTIONS, "a JSON file")
            return JsonFile(file, recognise)
        case _:
            refuse_options(options, ("sheet",), "a file that is no workbook")
            return DelimitedFile(file, options, recognise)


def detect_format(file: TextFile) -> InputFormat:
    """Names mislead: JNLI's `.json` holds JSON Lines, and standard input has no name."""
    if file.start.startswith(b"PK\x03\x04"):
        return "xlsx"
    for signature, kind in _OTHER_FORMATS.items():
        if file.start.startswith(signature):
            message = f"{file.name} is {kind}. Save it as CSV, TSV, xlsx, JSON Lines or XML."
            raise InvalidInput("unsupported_format", message)
    with file.open() as text:
        start = "".join(text.read(4096).split())
    if start.startswith("<"):
        return "xml"
    # A table's title may open with a bracket too.
    return "json" if start.startswith(("{", "[{", "[[", '["', "[]")) or start == "[" else "csv"
