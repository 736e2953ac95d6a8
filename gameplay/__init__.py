"""The blackjack engine: no Django, no I/O, no clock and no global randomness."""

from gameplay.campus import Blackjack, BlackjackEngine
from gameplay.cards import Card
from gameplay.errors import (
    BlackjackError,
    DamagedData,
    IllegalBet,
    IllegalMove,
    InvalidCards,
    InvalidCount,
    InvalidRules,
)
from gameplay.game import BlackjackGame
from gameplay.hands import Hand, Outcome
from gameplay.log import Action
from gameplay.rules import Rules
from gameplay.shoe import Shoe
from gameplay.view import TableView

__version__ = "3.0.0"

__all__ = [
    "Action",
    "Blackjack",
    "BlackjackEngine",
    "BlackjackError",
    "BlackjackGame",
    "Card",
    "DamagedData",
    "Hand",
    "IllegalBet",
    "IllegalMove",
    "InvalidCards",
    "InvalidCount",
    "InvalidRules",
    "Outcome",
    "Rules",
    "Shoe",
    "TableView",
]
