"""A player's place at a table."""

from dataclasses import dataclass


@dataclass(slots=True)
class Seat:
    """A player's chips, and what they have put up for the next deal.

    >>> from gameplay import BlackjackGame
    >>> game = BlackjackGame()
    >>> seat = game.sit(chips=50)
    >>> game.bet(10)
    >>> seat.chips, seat.stake, seat.ready
    (40, 10, True)
    """

    number: int
    """From 1, in the direction of play."""
    chips: int
    """The chips in front of the player, less any stake."""
    stake: int = 0
    """The stake waiting for the next deal: a bet, or what a tie left."""
    ready: bool = False
    """Whether the stake is confirmed as a bet."""
    leaving: bool = False
    """Whether the player has asked to go. They are cashed out once they hold no hand."""
    riding: int = 0
    """The part of a confirmed bet that a tie left, and that cannot be taken back."""

    def copy(self) -> "Seat":
        """Return a seat that later play does not change."""
        return Seat(self.number, self.chips, self.stake, self.ready, self.leaving, self.riding)
