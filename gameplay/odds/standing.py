"""What standing brings back, for every draw at once, while the cards come from one pool."""

import numpy as np

from gameplay.odds.buried import Buried
from gameplay.odds.dealer import Dealer
from gameplay.odds.draws import DRAWS, LIMIT, Floats, Ints
from gameplay.odds.products import Products

_BLOCK = 32_000
"""The chances worked out at a time: few enough to stay in the processor's cache."""


def dealer_ends(
    dealer: Dealer, pool: Ints, totals: Ints, orders: Floats, buried: Buried | None = None
) -> Floats:
    """Return the chance of each draw from `pool` together with each of the `dealer`'s groups.

    The draws make `totals`. `orders` is `dealer.orders`, which keeps the dealer's first card
    apart on a last axis, or a weighted sum of its columns. Except in row 0, a group that
    the total beats may be left at zero.
    """
    rows = len(totals)
    products = Products(pool, rows, dealer.halves)
    ends = np.zeros((rows, len(dealer.groups), *orders.shape[1:]))
    start = 0
    while start < rows:
        lowest = int(totals[start:].min()) if start else 0
        groups = dealer.groups[: LIMIT + 2 - lowest]
        sets = groups[-1].stop
        span = slice(start, min(start + _BLOCK // sets, rows))
        block = products.block(span, sets)
        if buried:
            block *= buried.fit(DRAWS[span], dealer.sets[:sets])
        for place, group in enumerate(groups):
            np.matmul(block[:, group], orders[group], out=ends[span, place])
        start = span.stop
    return ends


def stand_returns(dealer: Dealer, ends: Floats, totals: Ints) -> Floats:
    """Return the stakes that standing on `totals` brings back, times the chances in `ends`."""
    return np.asarray(np.einsum("xg...,xg->x...", ends, dealer.payoffs[totals]))
