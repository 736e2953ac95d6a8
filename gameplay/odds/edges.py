"""What the next round is worth, from the cards that are left."""

from functools import reduce

import numpy as np

from gameplay.odds.chart import basic_strategy
from gameplay.odds.deals import essentials
from gameplay.odds.draws import Floats
from gameplay.odds.places import HOLE, PLACES, SECOND, UPCARD, USUAL, worth_by_place
from gameplay.rules import Rules
from gameplay.sight import Sight

_DRAWS = (0.62, 0.31, 0.06, 0.01)
"""About how often a hand draws no card, one card, two or three. It leans to the dealer's low
upcards, against which the cards that are drawn matter most."""
_LATER = (0.7, 0.23, 0.07)
"""About how often a drawn card is its hand's first, second or third."""
_FEWEST = 26
"""The smallest shoe that a whole deal can be priced from."""
_MOST_UNEVEN, _MOST_GAIN = 1.0, 0.08
"""An extreme shoe is further than this from a deck: by chi-squared, or by its cards' own worth."""


def edge(rules: Rules, sight: Sight, before: int = 0, after: int = 0) -> float | None:
    """Return about what basic strategy gains in a round dealt after `sight`, if that can be told.

    Other hands are dealt `before` the player's and `after` it. They matter near the end of a shoe,
    where the round's later cards come from the hopper, which lacks whatever the shoe is rich in.

    >>> rules, tens = Rules(decks=2), Sight((1, 1, 1, 0, 1, 1, 1, 1, 1, 6), shoe=14)
    >>> edge(rules, tens, after=6) > 0 > edge(rules, tens, before=6)
    True
    >>> edge(rules, tens) is None
    True
    """
    unseen = sum(sight.unseen)
    shoe = np.array(sight.unseen) / unseen
    old = _dealt_from(sight.shoe, before, after)
    alone, together = worth_by_place(essentials(rules))
    # This prices cards alone and in twos. In these two cases, threes and fours matter as much.
    if old[HOLE] and sight.shoe < _FEWEST:
        return None
    if old[SECOND] and old[UPCARD] and _is_extreme(shoe, alone):
        return None
    discards = rules.cards - sight.shoe
    hopper = (USUAL * rules.cards - shoe * sight.shoe) / discards if discards else USUAL
    shifts = np.outer(old, shoe - hopper) + hopper - USUAL
    # The shoe runs out only once, so the later of two places is dealt from it only if both are.
    both, neither = np.minimum.outer(old, old), 1 - np.maximum.outer(old, old)
    pairs = (
        np.kron(both, _two_from(shoe, unseen))
        + np.kron(neither, _two_from(hopper, discards))
        + np.kron(2 * (old[:, None] - both), np.outer(shoe - USUAL, hopper - USUAL))
        - np.kron(np.ones_like(both), _two_from(USUAL, rules.cards))
    )
    change = alone @ shifts.ravel() + np.vdot(together, pairs) / 2
    return float(basic_strategy(rules).value + change)


def _is_extreme(shares: Floats, alone: Floats) -> bool:
    """Return whether a shoe with these `shares` is extreme, given what its cards gain `alone`."""
    uneven = ((shares - USUAL) ** 2 / USUAL).sum()
    gain = alone @ np.tile(shares - USUAL, len(PLACES))
    return bool(uneven > _MOST_UNEVEN or abs(gain) > _MOST_GAIN)


def _two_from(shares: Floats, cards: int) -> Floats:
    """Return the mean product of how two cards stray from `USUAL`, for each two ranks.

    They come from `cards` with these `shares`. The first is gone when the second is dealt.
    """
    spread = np.diag(shares) - np.outer(shares, shares)
    return np.asarray(np.outer(shares - USUAL, shares - USUAL) - spread / max(cards - 1, 1))


def _dealt_from(cards: int, before: int, after: int) -> Floats:
    """Return the chance that each of `PLACES` gets one of a shoe's last `cards`."""
    hands = before + 1 + after

    def drawn(earlier: int) -> float:
        """Return that chance for a card that is drawn once `earlier` hands have been played."""
        ahead = reduce(np.convolve, [_DRAWS] * earlier, np.array(_LATER))
        return 1 - float(ahead[max(cards - 2 * (hands + 1), 0) :].sum())

    # Only a game that shuffles for each deal turns the dealer's second card up.
    dealt = before, before + hands + 1, hands, 2 * hands + 1
    return np.array([*(place < cards for place in dealt), drawn(before), drawn(hands)])
