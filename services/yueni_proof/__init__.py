"""Annotation and proof search."""
