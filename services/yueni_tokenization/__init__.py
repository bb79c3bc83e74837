"""Tokens, lemmas and entities."""
