"""Cross-encoder inference."""
