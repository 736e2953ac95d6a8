"""The chance of dealing two sets of cards from one pool, for many pairs of sets at once.

Dealing given cards in a given order has the chance `ways(n1, k1) * ... * ways(n10, k10) /
ways(n, k)`. Its factors fall in two halves, each of which takes few distinct values, so each
half is worked out once and a pair costs one multiplication.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gameplay.odds.draws import DIGITS, DRAWS, LIMIT, RANK_POINTS, Floats, Ints

MOST_DEALT = 2 * LIMIT + 2
"""More cards than a player's hand and the dealer's can hold between them."""
_SIZE = 10
"""The column, after the ten counts, for a set's number of cards."""
_HALVES = ([0, 1, _SIZE], [2, 3, 4, 5, 6, 7, 8, 9])
_MOST = [*(LIMIT // RANK_POINTS).tolist(), LIMIT]


@lru_cache(maxsize=4)
def _ways_table(cards: int, dealt: int) -> Floats:
    """Return `ways(n, k)` for n below `cards` and k below `dealt`."""
    left = np.maximum(np.arange(cards)[:, None] - np.arange(dealt - 1.0), 0)
    with np.errstate(over="ignore"):  # Only far past the cards that any hand is dealt.
        return np.hstack([np.ones((cards, 1)), left.cumprod(axis=1)])


def ways_table(cards: int) -> Floats:
    """Return the ways to deal k of n cards in order, as `[n, k]`, for n up to `cards` at least."""
    # A round takes four cards and buries one at most, so eight decks bury no more than 104.
    return _ways_table(512 * (cards // 512 + 1), 108)


def factors(pool: Ints) -> Floats:
    """Return the factor for dealing k cards of each rank, and k cards in all, from `pool`."""
    cards = int(pool.sum())
    table = ways_table(cards)[[*pool.tolist(), cards], :MOST_DEALT]
    # Where the pool is too small for k cards, some rank's factor is zero already.
    table[_SIZE] = 1 / np.maximum(table[_SIZE], 1)
    return table


def chances(pool: Ints, sets: Ints) -> Floats:
    """Return the chance of dealing each of `sets` from `pool` in one given order."""
    table = factors(pool)
    return np.asarray(table[np.arange(10), sets].prod(axis=-1) * table[_SIZE, sets.sum(axis=-1)])


def _distinct(sets: Ints, columns: list[int]) -> tuple[Ints, Ints]:
    """Return the distinct `columns` of `sets` as they first appear, and which one each set has."""
    parts = np.column_stack([sets, sets.sum(axis=1)])[:, columns]
    _, first, which = np.unique(parts @ DIGITS[: len(columns)], True, True)
    order = np.argsort(first)
    return parts[first[order]], np.argsort(order)[which]


class PlayerHalf(NamedTuple):
    """Half of the factors, as the player's draws use them."""

    lines: Ints
    """For each factor and each distinct part, the line of `DealerHalf.places` to read."""
    part: Ints
    """The part that each draw has."""
    parts_used: list[int]
    """How many parts the draws up to each row use."""

    @classmethod
    def of(cls, columns: list[int]) -> "PlayerHalf":
        """Return the half made of `columns`."""
        parts, part = _distinct(DRAWS, columns)
        starts = np.cumsum([0] + [_MOST[column] + 1 for column in columns[:-1]])
        return cls((parts + starts).T.copy(), part, (np.maximum.accumulate(part) + 1).tolist())


class DealerHalf(NamedTuple):
    """Half of the factors, as the dealer's sets use them."""

    places: Ints
    """Places in `factors`: a line for each count that the player can hold, by distinct part."""
    part: Ints
    """The part that each set has."""

    @classmethod
    def both(cls, sets: Ints) -> list["DealerHalf"]:
        """Return the two halves for the dealer's `sets`."""
        halves = []
        for columns in _HALVES:
            parts, part = _distinct(sets, columns)
            lines = [
                column * MOST_DEALT + np.arange(_MOST[column] + 1)[:, None] + counts
                for column, counts in zip(columns, parts.T, strict=True)
            ]
            halves.append(cls(np.concatenate(lines), part))
        return halves


_PLAYER = [PlayerHalf.of(columns) for columns in _HALVES]


class Products:
    """The chance of each of the player's draws together with each of the dealer's sets."""

    def __init__(self, pool: Ints, rows: int, dealer: list[DealerHalf]) -> None:
        """Work out both halves for the first `rows` draws and the `dealer`'s sets from `pool`."""
        table = factors(pool)
        self._low, self._high = (
            np.multiply.reduce(
                table.take(theirs.places).take(ours.lines[:, : ours.parts_used[rows - 1]], axis=0)
            ).take(theirs.part, axis=1)
            for ours, theirs in zip(_PLAYER, dealer, strict=True)
        )

    def block(self, rows: slice, sets: int) -> Floats:
        """Return the chances for the draws in `rows` by the dealer's first `sets` sets."""
        block: Floats = self._low[_PLAYER[0].part[rows], :sets]
        block *= self._high[_PLAYER[1].part[rows], :sets]
        return block
