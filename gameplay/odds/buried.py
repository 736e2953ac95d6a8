"""What the buried cards say about the rest.

Each ace that is dealt leaves one fewer to lie among buried cards that cannot be tens, and so
on. So the plain chance of dealing some cards is multiplied by how well the cards that they
leave unseen *fit* what is known of the buried ones.
"""

import numpy as np

from gameplay.odds.draws import LIMIT, Floats, Ints
from gameplay.odds.products import ways_table
from gameplay.sight import ACE, TEN, Sight

_MOST_TENS = 2 * (LIMIT // 10)


class Buried:
    """The fit of the buried cards, for anything that a hand and the dealer can be dealt."""

    def __init__(self, sight: Sight, most: int) -> None:
        """Tabulate the fit under `sight` for up to `most` more cards dealt."""
        self._sight = sight
        unseen = sight.unseen
        self._ways = ways_table(sum(unseen))
        # Checks tell only aces, tens and the rest apart, so three numbers key the table.
        aces = unseen[ACE] - np.arange(min(unseen[ACE], most) + 1)[:, None, None]
        tens = unseen[TEN] - np.arange(_MOST_TENS + 1)[:, None]
        cards = sum(unseen) - np.arange(most + 1)
        self._strides = np.ones(10, np.intp)
        self._strides[[ACE, TEN]] += len(tens) * len(cards), len(cards)
        self._slope: Floats | None = None
        if sight.carried is None:
            self._fit = self._checks_fit(aces, tens, cards)
            return
        # The carried card is an ace, a ten or one of the rest, whose weight falls as they go.
        self._rest = np.array(sight.carried)
        self._rest[[ACE, TEN]] = 0
        each = 1 / np.maximum(cards, 1)
        self._slope = each * self._checks_fit(aces, tens, cards - 1)
        self._fit = self._slope * (self._rest @ unseen) + each * (
            sight.carried[ACE] * aces * self._checks_fit(aces - 1, tens, cards - 1)
            + sight.carried[TEN] * tens * self._checks_fit(aces, tens - 1, cards - 1)
        )

    @classmethod
    def of(cls, sight: Sight, most: int) -> "Buried | None":
        """Return the fit under `sight`, or `None` if nothing is known of any buried card."""
        return cls(sight, most) if sight.not_ace or sight.not_ten or sight.carried else None

    def fit(self, some: Ints, others: Ints) -> Floats:
        """Return the fit once each of `some` sets has been dealt with each of the `others`."""
        # A key runs off the table only for cards that cannot be dealt, whose fit is never used.
        keys = (some @ self._strides)[:, None] + others @ self._strides
        fit: Floats = self._fit.take(keys, mode="clip")
        if self._slope is not None:
            gone = (some @ self._rest)[:, None] + others @ self._rest
            fit -= gone * self._slope.take(keys, mode="clip")
        return fit

    def _checks_fit(self, aces: Ints, tens: Ints, cards: Ints) -> Floats:
        """Return the chance that cards buried from such a pool would all have passed."""
        sight = self._sight

        def ways(pool: Ints, dealt: int) -> Floats:
            """Return the ways to deal `dealt` cards from each `pool`, which may be overdrawn."""
            return self._ways[:, dealt].take(pool, mode="clip")

        every = np.maximum(ways(cards, sight.not_ace + sight.not_ten), 1)
        return np.asarray(sight.burials(aces, tens, cards, ways) / every)
