"""The English words that negate, quantify and hedge."""

import re
from typing import NamedTuple

from yueni_proof.tree import vocabulary

# Directions multiply. Upward, a phrase may be made more general; downward, more specific.
UPWARD, DOWNWARD, NEITHER = 1, -1, 0


class Quantifier(NamedTuple):
    name: str
    # The directions that it gives its own noun, and the rest of the clause.
    noun: int
    clause: int
    negates: bool = False


_NO = Quantifier("no", DOWNWARD, DOWNWARD, negates=True)
_ALL = Quantifier("all", DOWNWARD, UPWARD)
QUANTIFIERS = {
    **dict.fromkeys(("no", "neither", "none", "nobody", "nothing", "nowhere"), _NO),
    **dict.fromkeys(("all", "every", "each", "everyone", "everybody", "everything"), _ALL),
    **dict.fromkeys(("any", "anyone", "anybody", "anything", "whoever"), _ALL._replace(name="any")),
    "both": Quantifier("both", NEITHER, UPWARD),
    "most": Quantifier("most", NEITHER, UPWARD),
    "few": Quantifier("few", DOWNWARD, DOWNWARD),
    "only": Quantifier("only", UPWARD, DOWNWARD),
    "at most": Quantifier("at most", DOWNWARD, DOWNWARD),
    "exactly": Quantifier("exactly", NEITHER, NEITHER),
}
NOT_QUANTIFYING = re.compile(
    r"(?i:\b(?:a|the|at|not|last|past|next) (?:few|most|only)|each other|at all)\b|No\. ?\d"
)
NEGATIONS = vocabulary("not n't never neither nor hardly scarcely barely rarely seldom")

POSSIBILITY, CONDITION, CONSEQUENCE = "a possibility", "a condition", "the result of a condition"
OBLIGATION, INTENTION, BELIEF, QUESTION = "an obligation", "an intention", "a belief", "a question"
UNSETTLED = "left open"
# These two are mostly taken at their word, so a proof may assume them at a cost.
REPORT, SUPPOSITION = "a report", "a supposition"


def _table(*rows: tuple[str, str]) -> dict[str, str]:
    return {lemma: hedge for hedge, lemmas in rows for lemma in lemmas.split()}


# Auxiliaries and adverbs, which hedge their own verb.
MODALS = _table(
    (POSSIBILITY, "may might could perhaps maybe possibly probably potentially"),
    (BELIEF, "allegedly supposedly purportedly"),
    (OBLIGATION, "should must ought"),
    (INTENTION, "almost nearly"),
    (SUPPOSITION, "can would reportedly apparently"),
)
# Verbs, adjectives and nouns, which hedge their complement.
ATTITUDES = _table(
    (POSSIBILITY, "possible possibility likely probable chance risk"),
    (
        BELIEF,
        "believe think suspect suppose assume imagine dream fear pretend speculate guess hint",
    ),
    (BELIEF, "rumor rumour allege claim belief allegation"),
    (QUESTION, "wonder ask unclear uncertain"),
    (INTENTION, "want hope wish plan intend try attempt seek aim promise threaten propose offer"),
    (INTENTION, "expect consider prepare vow pledge"),
    (OBLIGATION, "urge order need require demand recommend advise"),
    (REPORT, "say tell report argue suggest predict seem appear accuse"),
)
# These deny a clause that they govern; the second kind, a noun too.
DENIALS = vocabulary(
    "fail refuse decline forget neglect unable impossible unlikely false untrue wrong lie "
    "stop cease denial failure refusal"
)
PREVENTIONS = vocabulary(
    "deny doubt dispute refute disprove prevent avoid forbid prohibit ban bar lack cancel reject"
)
CONDITIONALS = vocabulary("if unless provided providing assuming supposing whenever")
CONDITIONAL_PHRASE = re.compile(
    r"(?i)(?:as|so) long as|in case\b(?! of)|on (?:the )?condition|in the event (?!of)"
)
# Who "does not know that it rained" is still told that it rained.
FACTIVES = vocabulary("know realize realise regret notice aware")
IMPLICATIVES = vocabulary(
    "be have manage begin start continue keep help force make cause get go come use happen "
    "find show reveal discover confirm prove see hear admit learn remember announce"
)
