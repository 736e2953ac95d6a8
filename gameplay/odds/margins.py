"""How far off the two approximations can be. `benchmarks/odds.py` measures both against these."""

import math
from collections.abc import Sequence

from gameplay.hands import Hand
from gameplay.sight import Sight

_SPLIT_ERROR = 2.0
_RUNOUT_ERROR = 1.0
_NEGLIGIBLE = 1e-9


def split_margin(sight: Sight) -> float:
    """Return the most that a split gains from playing each hand with the other's cards in mind."""
    return _SPLIT_ERROR / math.pow(sum(sight.unseen), 1.5)


def cards_expected(hands: Sequence[Hand], upcard: int) -> int:
    """Return about how many cards other players will draw to `hands` against `upcard`."""
    return round(sum(_points_wanted(hand, upcard) for hand in hands) / 6.5)


def runout_margin(sight: Sight, hands: Sequence[Hand]) -> float:
    """Return the most, per stake, that misjudging the draws to `hands` moves a value."""
    cards = sum(sight.unseen)
    mean = sum(rank * n for rank, n in enumerate(sight.unseen, 1)) / cards
    wanted = sum(max(19 - hand.hard, 0) for hand in hands)
    margin = _RUNOUT_ERROR * math.erfc((mean * (sight.shoe + 1) - wanted) / 12) / 2
    return margin if margin > _NEGLIGIBLE else 0.0


def _points_wanted(hand: Hand, upcard: int) -> float:
    """Return about how many points a player draws to `hand` against `upcard`."""
    target = 12 if 2 <= upcard <= 6 else 17
    if hand.total >= 18 or hand.hard >= target:
        return 0
    return target - hand.hard + 4
