"""Was it me or the cards? A result, split into the house edge, mistakes and luck."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from tables.coach.options import Yardstick
from tables.models import Review

ENOUGH_ROUNDS = 20
"""With fewer rounds than this, luck does not follow a bell curve, so its rarity is not stated."""


class Reckoning(NamedTuple):
    """The grades in a review, by one yardstick."""

    review: Review
    yardstick: Yardstick

    @property
    def expected(self) -> float:
        """What the deal was expected to give, with no mistake."""
        perfect = self.yardstick == Yardstick.PERFECT
        return self.review.expected_perfect if perfect else self.review.expected_basic

    @property
    def mistakes(self) -> int:
        """The number of wrong plays."""
        return int(getattr(self.review, f"mistakes_{self.yardstick}"))

    @property
    def cost(self) -> float:
        """What they gave away."""
        return float(getattr(self.review, f"cost_{self.yardstick}"))

    @property
    def luck(self) -> float:
        """The part of the result that neither the house edge nor mistakes explain."""
        return self.review.net - self.expected + self.cost

    @property
    def spread(self) -> float:
        """The standard deviation of luck over these bets."""
        return sqrt(self.review.variance)

    @property
    def rarity(self) -> float | None:
        """The share of players with the same bets who would be this lucky, or this unlucky.

        It is `None` if too few rounds count. Beside one huge bet, small ones hardly do.
        """
        if self.review.wagered**2 <= ENOUGH_ROUNDS * self.review.variance:
            return None
        return NormalDist(0, self.spread).cdf(-abs(self.luck))
