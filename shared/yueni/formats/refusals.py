"""The errors of a file that cannot be read, each naming the place."""

from yueni.contracts.read_options import option
from yueni.errors import InvalidInput, TooLarge
from yueni.formats import limits
from yueni.formats.records import Record


def refusal(code: str, name: str, line: int, message: str) -> InvalidInput:
    return InvalidInput(code, f"{name}, line {max(line, 1)}: {message}")


def no_pairs(name: str) -> InvalidInput:
    return InvalidInput(
        "no_pairs",
        f"{name} holds no pairs. If it has them under unusual names, give those with "
        f"{option('premise_column')} and {option('hypothesis_column')}.",
    )


def record_too_large(name: str, line: int) -> TooLarge:
    return TooLarge(
        "record_too_large",
        f"{name}, line {line}: a record runs past the limit of {limits.RECORD_CHARACTERS:,} "
        "characters. Look there for a quotation mark, bracket or tag that is never closed.",
    )


def shown(value: object) -> str:
    """A user's value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:59]}…"


def listed(values: list[str], most: int = 12) -> str:
    rest = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(shown, values[:most])) + rest


def too_many_columns(name: str, line: int) -> TooLarge:
    message = f"{name}, line {line}: there are more than the limit of {limits.COLUMNS:,} columns."
    return TooLarge("too_many_columns", message)


def short_row(name: str, record: Record) -> InvalidInput:
    message = (
        f"the row has {len(record.values)} cells and the header {len(record.names)}, so it is "
        "unclear which is missing. Add a separator for each empty cell."
    )
    return refusal("invalid_row", name, record.line, message)
