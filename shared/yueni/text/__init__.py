"""Reads text: its language, structure, sentences and words."""
