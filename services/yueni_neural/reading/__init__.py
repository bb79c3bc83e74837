"""Finds and judges the sentences of long documents that bear on a claim."""
