"""How much input is accepted. Anything beyond gets a refusal that names the limit."""

PREMISE_CHARACTERS = 2_000_000
HYPOTHESIS_CHARACTERS = 10_000
BATCH_PAIRS = 1_000
BODY_BYTES = 32 * 2**20
FILE_BYTES = 2**30
SYSTEM_BYTES = 256 * 2**20
COMBINED_SYSTEMS = 16
TRAINING_PAIRS = 200_000
# What one stage reads at once. Redis takes 512 MiB, and kombu encodes a message in base64.
MESSAGE_BYTES = 350 * 2**20
