"""A room playing for a winner, as a layer over ordinary tables."""
