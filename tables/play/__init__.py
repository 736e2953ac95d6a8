"""A move, from its form through the engine and the database to the page."""
