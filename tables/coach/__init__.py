"""Advice at the table, and grades afterwards."""
