"""Simulations that answer a counter's questions."""
