"""What the buried cards say about the rest.

Each ace that is dealt leaves one fewer to lie among buried cards that cannot be tens, and so
on. So the plain chance of dealing some cards is multiplied by how well the cards that they
leave unseen *fit* what is known of the buried ones.
"""

import numpy as np

from gameplay.odds.draws import LIMIT, Floats, Ints
from gameplay.odds.products import ways_table
from gameplay.sight import ACE, TEN, Sight

# A check tells only aces, tens and the rest apart, so the fit is tabulated by how many of those
# three a hand and the dealer take between them.
_ACES, _TENS, _REST = np.ogrid[: 2 * LIMIT + 1, : 2 * (LIMIT // 10) + 1, : 2 * (LIMIT // 2) + 1]
_CARDS: Ints = _ACES + _TENS + _REST
_STRIDES: Ints = np.array([_TENS.size * _REST.size, *[1] * 8, _REST.size])
"""`counts @ _STRIDES` is a set's place in the table."""


class Buried:
    """The fit of the buried cards, for anything that a hand and the dealer can be dealt."""

    def __init__(self, sight: Sight, most: int) -> None:
        """Tabulate the fit under `sight` for up to `most` more cards dealt."""
        unseen, whole = sight.unseen, sum(sight.unseen)
        rows = min(unseen[ACE], most) + 1
        aces, tens = unseen[ACE] - _ACES[:rows], unseen[TEN] - _TENS
        rest, cards = whole - unseen[ACE] - unseen[TEN] - _REST, whole - _CARDS[:rows]
        table = ways_table(whole)

        def ways(pool: Ints, dealt: int) -> Floats:
            """Return the ways to deal `dealt` cards from each `pool`, which may be overdrawn."""
            return table[:, dealt].take(pool, mode="clip")

        def passing(aces: Ints, tens: Ints, rest: Ints) -> Floats:
            """Return the chance that cards buried from such a pool would all have passed."""
            return np.asarray(sight.burials(aces, tens, rest, ways) / every)

        every = np.maximum(ways(cards, sight.not_ace + sight.not_ten + bool(sight.carried)), 1)
        if sight.carried is None:
            self._fit, self._carried = passing(aces, tens, rest), None
            return
        # The carried card is an ace, a ten or one of the rest, whose weight falls as they go.
        weights = np.array(sight.carried)
        weights[[ACE, TEN]] = 0
        slope = passing(aces, tens, rest - 1)
        self._carried = weights, slope
        self._fit = (
            sight.carried[ACE] * aces * passing(aces - 1, tens, rest)
            + sight.carried[TEN] * tens * passing(aces, tens - 1, rest)
            + (weights @ unseen) * slope
        )

    @classmethod
    def of(cls, sight: Sight, most: int) -> "Buried | None":
        """Return the fit under `sight`, or `None` if nothing is known of any buried card."""
        return cls(sight, most) if sight.not_ace or sight.not_ten or sight.carried else None

    def fit(self, some: Ints, others: Ints) -> Floats:
        """Return the fit once each of `some` sets has been dealt with each of the `others`."""
        # A place runs off the table only for cards that cannot be dealt, whose fit is never used.
        places = (some @ _STRIDES)[:, None] + others @ _STRIDES
        fit: Floats = self._fit.take(places, mode="clip")
        if self._carried:
            weights, slope = self._carried
            fit -= ((some @ weights)[:, None] + others @ weights) * slope.take(places, mode="clip")
        return fit
