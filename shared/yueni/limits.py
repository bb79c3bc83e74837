"""How much input is accepted. Anything beyond gets a refusal that names the limit."""

PREMISE_CHARACTERS = 2_000_000
HYPOTHESIS_CHARACTERS = 10_000
BATCH_PAIRS = 1_000
BODY_BYTES = 32 * 2**20
FILE_BYTES = 2**30
COMBINED_SYSTEMS = 16
TRAINING_PAIRS = 200_000
