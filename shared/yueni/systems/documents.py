"""The plans that judge claims against long documents."""

from yueni.plans import ANY_LANGUAGE, ROWS, Step

# From a `Pair` to a `Judgement`.
DOCUMENT_PLANS = {
    ANY_LANGUAGE: Step("classification.weigh_premise", (Step("neural.read_premise", (ROWS,)),))
}
# From an `Inquiry` to a `Reading`, and on to a `Finding`, of each of its claims.
READ_CLAIMS = Step("neural.read_claims", (ROWS,))
WEIGH_CLAIMS = Step("classification.weigh_claims", (READ_CLAIMS,))
