"""A signature names everything that moves a result, as `key:value` fields."""

from collections.abc import Iterable

from yueni import __version__
from yueni.labels import Scheme

_CALLERS_KEYS = ("system:", "scheme:", "version:")


def sign(system: str, scheme: Scheme | None, threshold: float | None, fields: Iterable[str]) -> str:
    """`fields` are what the stages said of themselves."""
    entries = [f"system:{system}", f"scheme:{scheme or 'custom'}", *dict.fromkeys(fields)]
    if threshold is not None:
        entries.append(f"threshold:{threshold}")
    return "|".join([*entries, f"version:{__version__}"])


def stage_fields(signature: str) -> list[str]:
    return [entry for entry in signature.split("|") if not entry.startswith(_CALLERS_KEYS)]
