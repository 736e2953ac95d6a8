"""Basic strategy: one play for each total or pair against each upcard."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gameplay.cards import Card
from gameplay.errors import IllegalMove
from gameplay.game import SPLIT, BlackjackGame
from gameplay.hands import Hand
from gameplay.log import Action
from gameplay.odds.draws import LIMIT

HARD_ROWS = {total: f"Hard {total}" for total in range(4, LIMIT + 1)}
"""The name of each hard total's row."""
SOFT_ROWS = {total: f"Soft {total}" for total in range(12, LIMIT + 1)}
"""The name of each soft total's row."""
PAIR_ROWS = {points: f"Pair {rank}" for points, rank in enumerate("A23456789T", 1)}
"""The name of each pair's row, by the points of one card."""
UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
"""The upcards in a chart's order."""


@dataclass(frozen=True, slots=True)
class Strategy:
    """A chart of plays, which is also a player for `simulate`. Upcards are 1 (an ace) to 10."""

    rows: dict[str, dict[int, tuple[Action, ...]]] = field(repr=False)
    """For each row and upcard, the decisions from best to worst. The first legal one is played."""
    gaps: dict[tuple[str, int], float] = field(repr=False)
    """For each row and upcard, how many stakes the best decision is ahead of the second."""
    value: float
    """The expected gain of a round played by the chart, off the top and per first stake."""
    deviation: float
    """The standard deviation of that round's gain."""

    def row_of(self, cards: Sequence[Card], actions: Sequence[Action]) -> str:
        """Return the row for `cards` with these legal `actions`. A pair's needs a legal split."""
        return _row(Hand(cards), actions)

    def choose(self, cards: Sequence[Card], upcard: int, actions: Sequence[Action]) -> Action:
        """Return which of the legal `actions` to play with `cards` against `upcard`."""
        return self._play(Hand(cards), upcard, actions)

    def __call__(self, game: BlackjackGame) -> Action:
        """Return the decision for the hand whose turn it is in `game`."""
        hand = game.turn
        if hand is None:
            raise IllegalMove("There is no hand to play.")
        upcard = game.dealer.cards[game.rules.first_card_down]
        return self._play(hand, upcard.points, game.legal_actions(hand.seat))

    def _play(self, hand: Hand, upcard: int, actions: Sequence[Action]) -> Action:
        """Return the chart's first choice among `actions` for `hand` against `upcard`."""
        for action in self.rows[_row(hand, actions)][upcard]:
            if action in actions:
                return action
        raise IllegalMove("There is no decision to make.")


def _row(hand: Hand, actions: Sequence[Action]) -> str:
    """Return the name of the row for `hand` with these legal `actions`."""
    if SPLIT in actions:
        return PAIR_ROWS[hand.cards[0].points]
    return (HARD_ROWS if hand.total == hand.hard else SOFT_ROWS)[hand.total]
