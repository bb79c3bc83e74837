"""The plans that judge claims against long documents."""

from yueni.plans import ANY_LANGUAGE, ROWS, Step

# From a `Pair` to a `Judgement`.
DOCUMENT_PLANS = {ANY_LANGUAGE: Step("neural.read_premise", (ROWS,))}
# From an `Inquiry` to its `Findings`.
READ_CLAIMS = Step("neural.read_claims", (ROWS,))
