"""Finding a table, opening one, and learning its rules."""
