"""How far off the two approximations can be.

The figures here are fitted, not proved: they lie above the errors that `./run bench odds-errors`
measures.
"""

import math
from collections.abc import Sequence

from gameplay.hands import Hand
from gameplay.sight import Sight

_SPLIT_ERROR = 0.5
"""A split's margin, times the number of unseen cards."""
_WIN_FOR_LOSS = 2.0
"""The stakes between a win and a loss, which no error can exceed."""
_TYPICAL_END = 19
"""The total at which a hand that draws tends to stop."""
_OVERSHOOT = 4
"""The points by which a hand's last card tends to pass the total that it drew for."""
_CARD_POINTS = 6.5
"""The mean of a card's points."""
_CARD_VARIANCE = 10
"""The variance of a card's points."""
_NEGLIGIBLE = 1e-9
"""A smaller margin is lost in rounding, and counts as none."""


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
    wanted = _OVERSHOOT + sum(max(_TYPICAL_END - hand.hard, 0) for hand in hands)
    # The points wanted vary with the play, and those left only so far as cards are buried.
    variance = 50 + 5 * len(hands) + _CARD_VARIANCE * dealable * (1 - dealable / cards)
    margin = _WIN_FOR_LOSS * min(math.erfc((left - wanted) / math.sqrt(2 * variance)), 1)
    return margin if margin > _NEGLIGIBLE else 0.0


def cards_expected(hands: Sequence[Hand], upcard: int) -> int:
    """Return about how many cards ordinary play draws to `hands` against `upcard`."""
    target = 12 if 2 <= upcard <= 6 else 17
    short = [target - hand.hard for hand in hands if hand.hard < target and hand.total < 18]
    return round(sum(points + _OVERSHOOT for points in short) / _CARD_POINTS)
