"""Overlap measures and the rules built on them."""
