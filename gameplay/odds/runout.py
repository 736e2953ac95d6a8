"""A hand during which the shoe may run out.

The hole card and the shoe's last cards come from the unseen cards. Every later card comes
from the *refill*: all that is not face up on the table, less what has been dealt since.
"""

from typing import NamedTuple

import numpy as np

from gameplay.odds.buried import Buried
from gameplay.odds.dealer import Dealer
from gameplay.odds.draws import (
    CODES,
    DRAWS,
    FITTING,
    ONE_CARD,
    POINTS,
    SIZES,
    Flags,
    Floats,
    Ints,
    find,
    play_best,
)
from gameplay.odds.products import chances
from gameplay.odds.stand_values import ends_by_card, stand_returns
from gameplay.sight import Counts, Weights

_COLUMNS = 128
"""The draws followed through the dealer's steps at a time, to stay in the processor's cache."""


class Returns(NamedTuple):
    """What each draw brings back, in stakes, times its chance."""

    chance: Floats
    """The chance of each draw, up to a common factor."""
    stand: Floats
    """What it brings back on a stand."""
    best: Floats
    """What it brings back with best play."""
    dealer_stands: float
    """The part of row 0's chance in which the dealer does not bust."""


class Runout(NamedTuple):
    """A shoe near its end."""

    dealer: Dealer
    """The hands that the upcard can lead to."""
    unseen: Counts
    """The shoe, the hole card and the buried cards."""
    refill: Counts
    """Those and the rest of the hopper."""
    hole: Weights
    """The hole card's weights."""
    buried: Buried | None
    """What is known of the buried cards."""
    shoe: int
    """The cards left in the shoe."""
    skipped: int
    """How many cards other hands are taken to draw before the dealer does."""

    def returns(self, totals: Ints, may_hit: Flags) -> Returns:
        """Return the worth of each draw of a hand that it takes to `totals`."""
        count = len(totals)
        room = int(POINTS[count - 1])
        rows = np.flatnonzero(SIZES[:count] <= self.shoe)
        rows = rows[(DRAWS[rows] <= self.unseen).all(axis=1)]
        # Draws of one size leave the dealer as many unseen cards, which saves work side by side.
        rows = rows[np.argsort(SIZES[rows], kind="stable")]
        by_hole = chances(self.unseen, DRAWS[rows, None] + ONE_CARD) * self.hole
        if self.buried:
            by_hole *= self.buried.fit(DRAWS[rows], ONE_CARD)
        chance, stand = np.zeros(count), np.zeros(count)
        chance[rows] = by_hole.sum(axis=1)

        # Row 0 comes once more with no total at all, which loses to any dealer who stands.
        early = np.flatnonzero((SIZES[rows] < self.shoe) & (chance[rows] > 0))
        asked = np.append(rows[early], 0)
        held = np.append(totals[rows[early]], 0)
        lost = np.concatenate(
            [
                self._losses(asked[start : start + _COLUMNS], held[start : start + _COLUMNS])
                for start in range(0, len(asked), _COLUMNS)
            ]
        )
        lost = (lost * chances(self.unseen, DRAWS[asked, None] + ONE_CARD)) @ self.hole
        stand[rows[early]] = self.dealer.won * chance[rows[early]] - lost[:-1]

        settled = stand.copy()
        last = (SIZES[rows] == self.shoe) & (chance[rows] > 0)
        if last.any():
            stand[rows[last]], settled[rows[last]] = self._beyond(
                rows[last], by_hole[last], totals, may_hit
            )
        best = play_best(settled, room, may_hit & (SIZES[:count] < self.shoe))
        return Returns(chance, stand, best, float(lost[-1]) / self.dealer.won)

    def _losses(self, rows: Ints, totals: Ints) -> Floats:
        """Return the stakes that draws which leave cards in the shoe lose, by hole card."""
        draws, steps = DRAWS[rows], self.dealer.steps
        # How many of the dealer's cards, the hole card among them, are from the unseen ones.
        old = 1 + np.maximum(self.shoe - self.skipped - SIZES[rows], 0)
        against = self.dealer.lost.take(totals, axis=1)
        lost = np.zeros((1, len(rows)))
        for taken in range(len(steps), 0, -1):
            step = steps[taken - 1]
            later, lost = lost, np.zeros((len(step.sets) + 1, len(rows)))
            lost[step.drawing : -1] = against.take(step.totals, axis=0)
            if step.drawing:
                pool = (np.where(taken < old[:, None], self.unseen, self.refill) - draws).T
                left = pool.astype(float, order="C") - step.sets[: step.drawing, :, None]
                each = 1 / np.maximum(pool.sum(axis=0) - taken, 1)
                after = later.take(steps[taken].sources, axis=0)
                lost[: step.drawing] = np.einsum("drx,drx->dx", left, after) * each
            if self.buried and taken <= old.max():
                # The fit counts once: at the last of the unseen cards that the dealer takes.
                fit = self.buried.fit(step.sets, draws)
                fit[:, taken > old] = 1
                fit[: step.drawing, taken < old] = 1
                lost[:-1] *= fit
        return np.asarray(lost[steps[0].sources[0]].T)

    def _beyond(
        self, rows: Ints, by_hole: Floats, totals: Ints, may_hit: Flags
    ) -> tuple[Floats, Floats]:
        """Return what draws that empty the shoe bring back, on a stand and with best play.

        Each has its own chances `by_hole` card, and often shows just what that card must be.
        """
        ends = ends_by_card(self.dealer, self.refill, totals, self.dealer.halves)
        returns = stand_returns(self.dealer, ends, totals)
        belief = np.divide(by_hole, ends[rows, 0], out=np.zeros_like(by_hole), where=by_hole > 0)
        spare = POINTS[len(totals) - 1] - POINTS[rows]
        room = int(spare.max())
        further, emptied = np.nonzero(POINTS[: FITTING[room], None] <= spare)
        whole = find(CODES[further] + CODES[rows[emptied]])
        stand = np.zeros((FITTING[room], len(rows)))
        stand[further, emptied] = np.einsum("xh,xh->x", returns[whole], belief[emptied])
        allowed = np.zeros(stand.shape, bool)
        allowed[further, emptied] = may_hit[whole]
        return stand[0], play_best(stand, room, allowed)[0]
