"""What standing brings back, for every draw at once, while the cards come from one pool.

Both kinds of *ends* give the chance of each draw together with each of the dealer's groups.
Except in row 0, a group that the draw's total beats may be left at zero.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from gameplay.odds.buried import Buried
from gameplay.odds.dealer import Dealer
from gameplay.odds.draws import DRAWS, LIMIT, Floats, Ints
from gameplay.odds.products import DealerHalf, Half, Pool, Products
from gameplay.sight import Weights

_BLOCK = 64_000
"""The chances worked out at a time: few enough to stay in the processor's cache."""


def ends_under(
    dealer: Dealer, pool: Pool, totals: Ints, hole: Weights, buried: Buried | None
) -> Floats:
    """Return the ends of the draws from `pool` that make `totals`, given the `hole` card."""
    ends = np.empty((len(totals), len(dealer.groups)))
    orders = _orders_by_group(dealer, hole)
    for rows, block in _blocks(dealer, pool, totals):
        sets = block.shape[1]
        if buried:
            block *= buried.fit(DRAWS[rows], dealer.sets[:sets])
        np.dot(block, orders[:sets], out=ends[rows])
    return ends


def ends_by_card(dealer: Dealer, pool: Pool, totals: Ints, halves: list[DealerHalf]) -> Floats:
    """Return the ends of the draws from `pool` that make `totals`, by the dealer's first card.

    The draws are those that the dealer's `halves` are ready to meet. Low totals should come first.
    """
    both = Half.both(pool, len(totals), halves)
    ends = np.zeros((len(totals), len(dealer.groups), 10), both[0].products.dtype)
    # A group at a time, since fresh memory for all of them would cost a fifth of the time.
    for place, group in enumerate(dealer.groups):
        products, orders = Products(both, group), dealer.orders[group].astype(ends.dtype)
        count = 1 + int(np.flatnonzero(totals <= LIMIT + 1 - place).max(initial=0))
        step = _BLOCK // len(orders)
        for start in range(0, count, step):
            rows = slice(start, min(start + step, count))
            np.matmul(products.block(rows), orders, out=ends[rows, place])
    return ends


def stand_returns(dealer: Dealer, ends: Floats, totals: Ints) -> Floats:
    """Return the stakes that standing on `totals` brings back, times the chances in `ends`."""
    return np.asarray(np.einsum("xg...,xg->x...", ends, dealer.payoffs.take(totals, axis=0)))


def _blocks(dealer: Dealer, pool: Pool, totals: Ints) -> Iterator[tuple[slice, Floats]]:
    """Yield some draws at a time, with their chances by each of the dealer's sets that matter."""
    count, start = len(totals), 0
    products = Products(Half.both(pool, count, dealer.halves))
    while start < count:
        lowest = int(totals[start:].min()) if start else 0
        sets = dealer.groups[: LIMIT + 2 - lowest][-1].stop
        rows = slice(start, min(start + _BLOCK // sets, count))
        yield rows, products.block(rows, sets)
        start = rows.stop


@lru_cache(maxsize=64)
def _orders_by_group(dealer: Dealer, hole: Weights) -> Floats:
    """Return the orders of each of the `dealer`'s sets that fit the `hole`, under its group."""
    orders = np.zeros((len(dealer.sets), len(dealer.groups)))
    for place, group in enumerate(dealer.groups):
        orders[group, place] = dealer.orders[group] @ hole
    return orders
