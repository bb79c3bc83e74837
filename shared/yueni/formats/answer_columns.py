"""Finds which columns of a file of answers could play each part."""

from string import digits

from yueni.contracts.read_options import NONE, ReadOptions
from yueni.formats.columns import stated_column
from yueni.formats.records import Names, key

# As `key` leaves them. No name is preferred to another: one tool's `answer` is another's reference.
USUAL_NAMES = {
    "id": ("id",),
    "answer": (
        *("answer", "response", "summary", "output", "actualoutput", "claim", "回答", "要約"),
        *("generatedanswer", "modelanswer", "modeloutput", "modelresponse", "completion"),
        "prediction",
    ),
    "documents": (
        *("documents", "document", "docs", "doc", "sources", "source", "contexts", "context"),
        *("retrievedcontexts", "retrievalcontext", "passages", "article", "文書", "資料"),
    ),
    "question": ("question", "query", "userinput", "input", "質問"),
    "label": ("supported", "label", "goldlabel", "gold", "ラベル"),
    "spans": ("spans",),
}
ROLES = tuple(USUAL_NAMES)
TEXT_ROLES = ("answer", "documents")

# For each role, the positions of the columns that could play it.
Candidates = dict[str, list[int]]


def find_candidates(names: Names, options: ReadOptions) -> Candidates:
    found = {
        role: [at for each in wanted for at in _positions(names, each)]
        for role in ROLES
        if (wanted := stated_names(names, options, role)) is not None
    }
    taken = {at for positions in found.values() for at in positions}
    for role in USUAL_NAMES.keys() - found.keys():
        # A second `document` column is often saved as `document.1` or `document_2`.
        keys = (key(name).rstrip(digits if role in TEXT_ROLES else "") for name in names)
        found[role] = [
            at for at, each in enumerate(keys) if each in USUAL_NAMES[role] and at not in taken
        ]
    return found


def stated_names(names: Names, options: ReadOptions, role: str) -> list[str] | None:
    """The columns that the user chose for a role, or None if it is left to their names."""
    stated = stated_column(options, role)
    if not stated:
        return None
    if stated == NONE and role not in TEXT_ROLES:
        return []
    is_list = role == "documents" and stated not in names
    return list(dict.fromkeys(map(str.strip, stated.split(",")))) if is_list else [stated]


def has_column(names: Names, wanted: str) -> bool:
    return bool(_positions(names, wanted))


def _positions(names: Names, wanted: str) -> list[int]:
    exact = [at for at, name in enumerate(names) if name == wanted]
    return exact or [at for at, name in enumerate(names) if key(name) == key(wanted)]
