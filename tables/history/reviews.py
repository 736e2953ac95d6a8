"""Reading the coach's grades."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from django.db.models import F, QuerySet

from tables.history.selectors import Scope
from tables.models import Mistake, Review

RECENT_MISTAKES = 10


class Reckoning(NamedTuple):
    """A result, split into what the deal was expected to give, what mistakes cost, and luck."""

    rounds: int
    net: int
    expected: float
    cost: float
    variance: float
    decisions: int
    mistakes: int

    @classmethod
    def of(cls, review: Review, perfect: bool) -> "Reckoning":
        """Return the rounds in `review`, against `perfect` play or else basic strategy."""
        return cls(
            review.rounds,
            review.net,
            review.expected_perfect if perfect else review.expected_basic,
            review.cost_perfect if perfect else review.cost_basic,
            review.variance,
            review.decisions,
            review.mistakes_perfect if perfect else review.mistakes_basic,
        )

    @property
    def luck(self) -> float:
        """The part of the result that neither the house edge nor mistakes explain."""
        return self.net - self.expected + self.cost

    @property
    def spread(self) -> float:
        """The standard deviation of luck over these bets."""
        return sqrt(self.variance)

    @property
    def luckier_than(self) -> float:
        """The share of players with the same bets who would have had worse luck."""
        return NormalDist(0, self.spread).cdf(self.luck)


def recent_mistakes(scope: Scope, perfect: bool) -> QuerySet[Mistake]:
    """Return the latest mistakes in `scope`, against `perfect` play or basic strategy."""
    cost = F("cost_perfect" if perfect else "cost_basic")
    priced = scope.tally.mistakes.annotate(cost=cost).filter(cost__gt=0)
    return priced.select_related("result").order_by("-result_id")[:RECENT_MISTAKES]
