"""All that the site does unasked. `chores.py` lists it, and `loop.py` runs it."""
