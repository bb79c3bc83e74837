"""Finds which column, key or element plays which part."""

from dataclasses import dataclass

from yueni.contracts.read_options import NONE, ReadOptions
from yueni.formats.records import Names, key

# Each list is in order of preference, and holds names as `key` leaves them.
TEXT_NAMES = (
    ("premise", "hypothesis"),
    ("t1", "t2"),
    ("t", "h"),
    ("p", "h"),
    ("sentence1", "sentence2"),
    ("sentenceaja", "sentencebja"),
    ("sentencea", "sentenceb"),
    ("text", "hypothesis"),
    ("context", "hypothesis"),
    ("text1", "text2"),
    ("texta", "textb"),
    ("premises", "hypotheses"),
    ("evidence", "claim"),
    ("前提", "仮説"),
    ("前提文", "仮説文"),
)
ID_KEYS = ("id", "index", "idx", "pairid", "sentencepairid", "jsemid", "uid", "guid", "num")
USUAL_NAMES = {
    "id": ID_KEYS,
    "label": (
        *("goldlabel", "gold", "label", "labels", "entailmentlabel", "entailmentjudgment"),
        *("entailment", "ラベル", "正解"),
    ),
    "question": ("question", "questionid", "qid"),
    "category": ("task", "category", "genre", "phenomena", "heuristics"),
}
# Names that mean a label only beside a certain premise column.
_LABELS_BESIDE = {
    "t": ("value",),
    "p": ("fracasanswer", "answer"),
    "sentenceaja": ("entailmentlabelja",),
}
TEXT_ROLES = ("premise", "hypothesis")
ROLES = (*TEXT_ROLES, *USUAL_NAMES)


@dataclass(frozen=True)
class Columns:
    """Positions among a record's values."""

    premise: int | None
    hypothesis: int | None
    id: int | None
    label: int | None
    question: int | None
    category: int | None

    @property
    def has_texts(self) -> bool:
        return self.premise is not None and self.hypothesis is not None


def stated_column(options: ReadOptions, role: str) -> str | None:
    name: str | None = getattr(options, f"{role}_column")
    return name


def find_columns(names: Names, options: ReadOptions) -> Columns:
    keys = [key(name) for name in names]
    stated = {role: name for role in ROLES if (name := stated_column(options, role))}
    found = {
        role: names.index(name) if name in names else position(keys, key(name))
        for role, name in stated.items()
        if name != NONE
    }
    free = ["" if index in found.values() else each for index, each in enumerate(keys)]
    texts = max(TEXT_NAMES, key=lambda pair: sum(name in keys for name in pair))
    usual: dict[str, tuple[str, ...]] = {
        **USUAL_NAMES,
        "premise": texts[:1],
        "hypothesis": texts[1:],
        "label": _LABELS_BESIDE.get(texts[0], ()) + USUAL_NAMES["label"],
    }
    return Columns(
        **{
            role: found.get(role) if role in stated else position(free, *usual[role])
            for role in ROLES
        }
    )


def position(keys: list[str], *wanted: str) -> int | None:
    """Where the first of the `wanted` keys that is present stands."""
    return next((keys.index(each) for each in wanted if each in keys), None)
