"""Finds the clauses of a compound sentence that could each stand alone.

The model overlooks one wrong clause beside a right one, so each is also judged by itself.
"""

import re

from yueni.check.claims.wording import (
    AUXILIARY,
    COMMON_VERB,
    JAPANESE,
    has_verb,
    resolve_pronoun,
    subject_of,
)

# With no comma, "and" mostly joins nouns, so a plain subject and verb must follow it.
_JOINT = re.compile(
    r"(?:, (?:and|but|while|whereas|yet)|;(?: and| but| however,)?) "
    r"| (?:and|but) (?=(?:(?!and |that |which |who )[\w-]+ ){1,3}"
    rf"(?:{AUXILIARY}|(?<=s ){COMMON_VERB}) )"
)
# Under a condition, a report or a quotation, a clause is not asserted by itself.
_SCOPE = re.compile(
    r"\b(?:if|unless|whether|either|when|said|says?|claim(?:s|ed)|(?:true|false|den\w+) that)\b"
    r"|[\"“「]|場合|なら|[たな]ら、|[えけせてれ]ば|とき|によ(?:ると|れば)|と(?:述べ|いう|言|は限ら)|わけでは",
    re.IGNORECASE,
)
_FINITE = re.compile(rf" (?:{AUXILIARY}|{COMMON_VERB}s) (?!.*\b(?:that|which|who|where|because)\b)")
# A verb with no ending shows only by its place after a plural, as in "backups run weekly".
_PLURAL_CLAUSE = re.compile(
    r"(?:[\w-]+ ){0,2}?(?:\w+[^\Wsu]s|[Pp]eople|[Ss]taff|[Tt]hey|[Ww]e|[Yy]ou) "
    r"(?!(?:and|or|of|in|on|at|to|for|from|by|with|that|which|who|such|like|per|as)\b)[a-z]+ \S"
)
_SINGULAR_CLAUSE = re.compile(r"(?:[\w-]+ ){1,4}?[a-z]+[^\Wsu]s (?:the|an?|\d+|[A-Z]\w*|\w+ly)\b")
# How a Japanese clause ends before a comma, and how it would end alone.
_ENDINGS_JA = {
    "であり": "である",
    "あり": "ある",
    "おり": "いる",
    "なり": "なる",
    "でき": "できる",
    "なく": "ない",
    "され": "される",
    "られ": "られる",
    "われ": "われる",
    "し": "する",
    "で": "だ",
}
_JOINT_JA = re.compile(
    rf"(?:(?<=[すただるいん])(?:が|けれども?|けど|し)|(?<!の)(?<!ま)(?<!対)({'|'.join(_ENDINGS_JA)}))、"
    r"(?:また、?)?|；"
)


def independent_clauses(sentence: str) -> list[str]:
    """Each clause as a sentence, or nothing if there is only one."""
    if _SCOPE.search(sentence):
        return []
    clauses = _japanese(sentence) if JAPANESE.search(sentence) else _english(sentence)
    return clauses if len(clauses) > 1 else []


def _english(sentence: str) -> list[str]:
    clauses, start, subject = [], 0, ""
    for joint in _JOINT.finditer(sentence):
        left = subject + sentence[start : joint.start()]
        right = _JOINT.split(sentence[joint.end() :], maxsplit=1)[0]
        # In "The firm founded by Ann and Bo is big", the main verb is still to come.
        is_complete = joint[0][0] != " " or _FINITE.search(left)
        if is_complete and _is_clause(left) and _is_clause(f" {right}"):
            clauses.append(f"{left}.")
            start = joint.end()
            # In "It is red, but has no lift", the second clause borrows its subject.
            borrows = subject_of(f" {right}") == ""
            subject = f"{subject_of(left) or left.split()[0]} " if borrows else ""
    clauses.append(subject + sentence[start:])
    return _with_subjects(clauses)


def _is_clause(text: str) -> bool:
    bare = text.lstrip()
    return has_verb(text) or bool(_PLURAL_CLAUSE.match(bare) or _SINGULAR_CLAUSE.match(bare))


def _japanese(sentence: str) -> list[str]:
    clauses, start = [], 0
    for joint in _JOINT_JA.finditer(sentence):
        left = sentence[start : joint.start()]
        # で is as often "at" as "is", unless a new topic follows it.
        is_particle = joint[1] == "で" and not re.match(r"[^、]+は", sentence[joint.end() :])
        if re.search("[はがもを]", left) and not is_particle:
            clauses.append(f"{left}{_ENDINGS_JA.get(joint[1], '')}。")
            start = joint.end()
    return _with_subjects([*clauses, sentence[start:]] if sentence[start:] else clauses)


def _with_subjects(clauses: list[str]) -> list[str]:
    named = clauses[:1]
    for clause in clauses[1:]:
        named.append(resolve_pronoun(clause, named[-1]))
    return named
