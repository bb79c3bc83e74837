"""Writes labels as the input file spells them."""

from collections.abc import Mapping

from yueni.formats.pairs import Dialect, Layout
from yueni.formats.records import key
from yueni.labels import LABELS, Scheme

# Each in the order of its scheme's labels.
_FAMILIES: dict[Scheme, tuple[str, ...]] = {
    "two-way": ("ENTAILMENT NO_ENTAILMENT", "Y N", "YES NO", "TRUE FALSE"),
    "three-way": (
        "ENTAILMENT NEUTRAL CONTRADICTION",
        "ENTAILMENT UNKNOWN CONTRADICTION",
        "YES UNKNOWN NO",
        "E U C",
        "E N C",
    ),
    "four-way": ("F B C I",),
    "five-way": ("F R B C I",),
}
_HABITS: dict[Dialect | None, tuple[str, ...]] = {
    "rite": ("Y N", "E U C", "F B C I", "F R B C I"),
    "rte": ("YES NO", "ENTAILMENT UNKNOWN CONTRADICTION", "F B C I", "F R B C I"),
    "suite": ("YES UNKNOWN NO",),
}


def spelling_for(layout: Layout, scheme: Scheme | None) -> dict[str, str]:
    """How the file would spell each label of `scheme`, those that it never uses among them."""
    if scheme is None:
        return {}
    labels = LABELS[scheme]
    habitual = [each for each in _HABITS.get(layout.dialect, ()) if each in _FAMILIES[scheme]]
    # Labels of another scheme show nothing of this one's spelling.
    seen = layout.spelling if set(layout.spelling) <= set(labels) else {}
    is_by_name = all(written == label for label, written in seen.items())
    families = habitual if not seen else [] if is_by_name else [*habitual, *_FAMILIES[scheme]]
    for family in families:
        spelling = dict(zip(labels, family.split(), strict=True))
        if _agrees(spelling, layout.spelling, seen):
            is_lower = "".join(layout.spelling.values()).islower()
            return {
                name: seen.get(name, x.lower() if is_lower else x) for name, x in spelling.items()
            }
    return {label: seen.get(label, label) for label in labels}


def _agrees(spelling: Mapping[str, str], own: Mapping[str, str], seen: Mapping[str, str]) -> bool:
    """Whether it has the spellings seen, and gives none of the file's own another meaning."""
    meanings = {key(written): label for label, written in own.items()}
    return all(key(spelling[label]) == key(written) for label, written in seen.items()) and all(
        meanings.get(key(written), label) == label for label, written in spelling.items()
    )
