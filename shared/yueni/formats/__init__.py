"""Reads and writes files of pairs."""
