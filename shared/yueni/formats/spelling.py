"""Reads labels however a file spells them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from yueni.contracts.read_options import NONE, option
from yueni.errors import InvalidInput
from yueni.formats.records import key
from yueni.formats.refusals import listed, refusal, shown
from yueni.labels import (
    CONTRADICTION,
    ENTAILMENT,
    NEUTRAL,
    NO_ENTAILMENT,
    Scheme,
    coarsen,
    scheme_of,
)
from yueni.text.normalization import fold_width

_WORDS = {
    ENTAILMENT: "entailment entails entail entailed e y yes true 含意",
    NO_ENTAILMENT: "noentailment notentailment nonentailment notentailed 非含意",
    NEUTRAL: "neutral unknown u 中立",
    CONTRADICTION: "contradiction contradictory contradicts c 矛盾",
    "forward": "forward f",
    "reverse": "reverse r",
    "bidirectional": "bidirectional b",
    "independence": "independence independent i",
}
_MEANINGS = {word: label for label, words in _WORDS.items() for word in words.split()}
# What these mean depends on the labels beside them.
_DENIALS = ("n", "no", "false")
# No gold label: SNLI's dash, empty cells by other names, and JSeM's acceptability judgements.
_UNLABELLED = ("", "-", "-1", "?", "na", "nan", "null", "hidden", "undef")
_ANSWER_LABELS = {
    True: "1 supported supports faithful consistent grounded noclaims",
    False: "0 n no false unsupported notsupported refutes refuted notenoughinfo contradicted "
    "unfaithful inconsistent ungrounded hallucinated hallucination",
}
_SUPPORT = {
    **{word: coarsen(label, "two-way") == ENTAILMENT for word, label in _MEANINGS.items()},
    # Alone, this letter is more often false than forward.
    **{"t": True, "f": False},
    **{word: meaning for meaning, words in _ANSWER_LABELS.items() for word in words.split()},
}
_UNLABELLED_IN_SUITES = ("unacceptable", "weakacceptable", "infelicitous")


@dataclass(frozen=True)
class LabelSet:
    # For each label as written, its name; None where it marks a pair that has no label.
    meanings: dict[str, str | None]
    # None for a user's own labels, and where there are no labels.
    scheme: Scheme | None

    @property
    def spelling(self) -> dict[str, str]:
        """For each label's name, how it was first written."""
        return {label: written for written, label in reversed(self.meanings.items()) if label}


def label_key(written: str) -> str:
    """Like `key`, but numbers keep their sign and point, and symbols stay."""
    plain = fold_width(written).strip()
    return re.sub(r"\.0*$", "", plain) if _is_number(plain) else key(plain) or plain


def parse_mapping(mapping: str | None) -> dict[str, str | None]:
    """The `labels` option, by each label's key."""
    meanings: dict[str, str | None] = {}
    for entry in filter(str.strip, (mapping or "").split(",")):
        written, _, meant = (part.strip() for part in entry.rpartition("="))
        if not written or not meant:
            raise InvalidInput(
                "invalid_labels",
                f"{shown(entry)} in {option('labels')} must look like 0=entailment.",
            )
        meanings[label_key(written)] = None if meant == NONE else _MEANINGS.get(key(meant), meant)
    return meanings


def interpret(
    first_lines: Mapping[str, int],
    name: str,
    stated: Mapping[str, str | None],
    *,
    own_labels: bool = False,
    as_written: bool = False,
    is_suite: bool = False,
) -> LabelSet:
    """Give meanings to a file's labels, each listed with the line where it first stands.

    The test suites, FraCaS and JSeM, are three-way even where no answer is `unknown`.
    """
    keys = {written: label_key(written) for written in first_lines}
    known = known_meanings(set(keys.values()), stated, is_suite=is_suite)
    strange = [written for written, each in keys.items() if each not in known]
    meanings = {written: known.get(each, written) for written, each in keys.items()}
    labels = {label for label in meanings.values() if label}
    if not (strange or as_written) and (not labels or scheme_of(labels)):
        scheme = "three-way" if is_suite and labels == {ENTAILMENT} else scheme_of(labels)
        return LabelSet(meanings, scheme if labels else None)

    suspect = next((written for written in strange if _is_suspect(keys[written])), None)
    if suspect is not None or not (own_labels or as_written):
        written = suspect or next(iter(strange), None) or _first_misfit(meanings)
        raise refusal("unknown_label", name, first_lines[written], _explain(written, meanings))
    first_written = {each: written for written, each in reversed(keys.items())}
    for written, each in keys.items():
        if meanings[written] and each not in stated:
            meanings[written] = first_written[each]
    return LabelSet(meanings, None)


def known_meanings(
    keys: set[str], stated: Mapping[str, str | None], *, is_suite: bool = False
) -> dict[str, str | None]:
    """By each label's key, what it would mean in a file whose labels have these `keys`."""
    unlabelled = _UNLABELLED + (_UNLABELLED_IN_SUITES if is_suite else ())
    return {**dict.fromkeys(unlabelled), **_vocabulary(keys, is_suite), **stated}


def support_meanings(mapping: str | None = None) -> dict[str, bool | None]:
    """By each label's key, whether it means supported. `mapping` is the `labels` option."""
    meanings: dict[str, bool | None] = {**dict.fromkeys(_UNLABELLED), **_SUPPORT}
    for written, meant in parse_mapping(mapping).items():
        if meant and label_key(meant) not in _SUPPORT:
            message = f"{shown(meant)} in {option('labels')} must be supported or unsupported."
            raise InvalidInput("invalid_labels", message)
        meanings[written] = _SUPPORT[label_key(meant)] if meant else None
    return meanings


def _vocabulary(keys: set[str], is_suite: bool) -> dict[str, str]:
    has_neutral = is_suite or any(_MEANINGS.get(each) == NEUTRAL for each in keys)
    denials = dict.fromkeys(_DENIALS, CONTRADICTION if has_neutral else NO_ENTAILMENT)
    if "y" not in keys and keys & {"e", "c"}:
        denials["n"] = NEUTRAL
    return _MEANINGS | denials


def _is_number(text: str) -> bool:
    return re.fullmatch(r"[-+]?\d+(\.\d*)?", text) is not None


def _is_suspect(label: str) -> bool:
    """Whether this is more likely a code or a typing slip than a label of the user's own."""
    return _is_number(label) or bool(get_close_matches(label, _MEANINGS, cutoff=0.85))


def _first_misfit(meanings: Mapping[str, str | None]) -> str:
    labelled = {written: label for written, label in meanings.items() if label}
    labels = list(labelled.values())
    return next(each for n, each in enumerate(labelled, 1) if not scheme_of(labels[:n]))


def _explain(written: str, meanings: Mapping[str, str | None]) -> str:
    if _is_number(label_key(written)):
        trouble = "is a number, and numbers mean different things in different sets"
        example = "0=entailment,1=neutral,2=contradiction"
    else:
        trouble = f"fits no scheme together with the file's others ({listed(list(meanings))})"
        example = f"{written[:40]}=entailment"
    return (
        f"the label {shown(written)} {trouble}. Correct it, or give meanings with "
        f"{option('labels')}, as in {example!r}, or set {option('label_column')} to none."
    )
