"""Advice at the table, grades afterwards, and practice away from it."""
