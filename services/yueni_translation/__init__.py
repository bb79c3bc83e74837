"""Japanese-to-English translation."""
