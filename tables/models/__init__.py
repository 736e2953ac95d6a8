"""What the site stores."""

from tables.models.coaching import Mistake, Review, Slip
from tables.models.games import Ending, Game, Table
from tables.models.players import Allowance, Career, Player, Tally
from tables.models.records import Result, Round

__all__ = [
    "Allowance",
    "Career",
    "Ending",
    "Game",
    "Mistake",
    "Player",
    "Result",
    "Review",
    "Round",
    "Slip",
    "Table",
    "Tally",
]
