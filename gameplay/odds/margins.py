"""How far off the two approximations can be.

The figures here are fitted to lie above the errors that `benchmarks/odds_errors.py` measures.
"""

import math
from collections.abc import Sequence

from gameplay.hands import Hand
from gameplay.sight import Sight

_SPLIT_ERROR = 0.5
_TYPICAL_END = 19
"""The total at which a hand that draws tends to stop."""
_CARD_POINTS, _CARD_VARIANCE = 6.5, 10
_NEGLIGIBLE = 1e-9


def split_margin(sight: Sight) -> float:
    """Return the most that a split gains from playing each hand with the other's cards in mind."""
    # What one card tells of the others falls as their number grows.
    return _SPLIT_ERROR / sum(sight.unseen)


def runout_margin(sight: Sight, hands: Sequence[Hand]) -> float:
    """Return the most, per stake, that guessing at the draws to `hands` moves a value.

    At worst a win is taken for a loss. That fades as the points left outgrow those wanted.
    """
    cards, dealable = sum(sight.unseen), sight.shoe + 1
    left = dealable * sum(rank * n for rank, n in enumerate(sight.unseen, 1)) / cards
    wanted = 4 + sum(max(_TYPICAL_END - hand.hard, 0) for hand in hands)
    # The points left are in doubt only so far as some of the unseen cards are buried.
    variance = 50 + 5 * len(hands) + _CARD_VARIANCE * dealable * (1 - dealable / cards)
    margin = math.erfc((left - wanted) / math.sqrt(2 * variance))
    return margin if margin > _NEGLIGIBLE else 0.0


def cards_expected(hands: Sequence[Hand], upcard: int) -> int:
    """Return about how many cards ordinary play draws to `hands` against `upcard`."""
    target = 12 if 2 <= upcard <= 6 else 17
    short = [target - hand.hard for hand in hands if hand.hard < target and hand.total < 18]
    # A hand's last card overshoots by about four points.
    return round(sum(points + 4 for points in short) / _CARD_POINTS)
