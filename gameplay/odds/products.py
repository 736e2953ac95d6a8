"""The chance of dealing two sets of cards from one pool, for many pairs of sets at once.

Dealing given cards in a given order has the chance `ways(n1, k1) * ... * ways(n10, k10) /
ways(n, k)`. Its factors fall in two halves, and a set's counts in one half are its *part*.
Many sets share a part, so each half is worked out once and a pair costs one multiplication.
"""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from gameplay.odds.draws import DIGITS, DRAWS, Floats, Ints

Pool: TypeAlias = tuple[float, ...]
"""How many cards of each rank there are. An average of many shoes has fractions."""

_MOST_DEALT = 108
"""More cards than two hands hold, or than eight decks can bury at one card to a round."""
_SIZE = 10
"""The factor, after those of the ten ranks, for a set's number of cards."""
_HALVES = ([0, 1, _SIZE], [2, 3, 4, 5, 6, 7, 8, 9])


def ways_table(cards: int) -> Floats:
    """Return the ways to deal k of n cards in order, as `[n, k]`, for n up to `cards` at least."""
    return _ways_table(512 * (cards // 512 + 1))


@lru_cache(maxsize=4)
def _ways_table(cards: int) -> Floats:
    """Return `ways(n, k)` for n below `cards`."""
    return _ways(np.arange(float(cards)))


def _ways(pools: Floats) -> Floats:
    """Return `ways(n, k)` for each n in `pools`."""
    left = np.maximum(pools[:, None] - np.arange(_MOST_DEALT - 1), 0)
    with np.errstate(over="ignore"):  # Only far past the cards that any hand is dealt.
        return np.hstack([np.ones((len(pools), 1)), left.cumprod(axis=1)])


def _factors(pool: Pool) -> Floats:
    """Return the factor for dealing k cards of each rank, and k cards in all, from `pool`."""
    cards = sum(pool)
    if isinstance(cards, float):
        cards = round(cards)
        table = _ways(np.array([*pool, cards]))
    else:
        table = ways_table(cards).take(np.array([*pool, cards]), axis=0)
    possible = table[_SIZE, : cards + 1]
    np.reciprocal(possible, out=possible)
    return table


def _in_single_precision(factors: Floats, cards: float) -> Floats:
    """Return `factors` for a pool of `cards`, in a form that is twice as quick to multiply.

    That is close enough for an average shoe. They are scaled so that no product overflows.
    """
    powers = cards ** np.arange(_MOST_DEALT)
    scaled = np.vstack([factors[:_SIZE] / powers, factors[_SIZE] * powers])
    with np.errstate(over="ignore"):  # Only far past the cards that any hand is dealt.
        return np.asarray(scaled.astype(np.float32))


def chances(pool: Pool, sets: Ints) -> Floats:
    """Return the chance of dealing each of `sets` from `pool` in one given order."""
    table = _factors(pool)
    return np.asarray(table[np.arange(10), sets].prod(axis=-1) * table[_SIZE, sets.sum(axis=-1)])


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """Return where each distinct key first appears, in that order, and which one each key is."""
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return first[order], np.argsort(order)[which]


def _parts(sets: Ints, half: list[int]) -> tuple[Ints, Ints]:
    """Return the distinct parts that `sets` have in one `half`, and which one each set has."""
    parts = np.column_stack([sets, sets.sum(axis=1)])[:, half]
    first, which = distinct(parts @ DIGITS[: len(half)])
    return parts[first], which


class PlayerHalf(NamedTuple):
    """One half of the player's draws. Whatever the first rows use comes first."""

    part: Ints
    """The part that each draw has."""
    starts: Ints
    """The places in `_factors` that parts pick, before the dealer's cards are added."""
    picks: Ints
    """For each factor and part, which of `starts` it picks."""
    used: list[list[int]]
    """How many parts, and how many of `starts`, the draws up to each row use."""

    @classmethod
    def of(cls, draws: Ints, half: list[int]) -> "PlayerHalf":
        """Return the parts of `draws` in `half`."""
        parts, part = _parts(draws, half)
        places = np.ravel(parts + _MOST_DEALT * np.array(half))
        first, which = distinct(places)
        picks = which.reshape(parts.shape)
        used = np.maximum.accumulate(np.column_stack([part, picks.max(axis=1)[part]])) + 1
        return cls(part, places[first], picks.T.copy(), used.tolist())


_PLAYER = [PlayerHalf.of(DRAWS, half) for half in _HALVES]


class DealerHalf(NamedTuple):
    """One half of the dealer's sets, ready to meet the same half of the player's draws."""

    player: PlayerHalf
    """That half of the player's."""
    part: Ints
    """The part that each set has."""
    places: Ints
    """The place in `_factors` for each of the player's starts together with each part."""

    @classmethod
    def both(cls, sets: Ints, draws: Ints | None = None) -> list["DealerHalf"]:
        """Return the two halves of the dealer's `sets`, to meet `draws` or else `DRAWS`."""
        halves = []
        for half, usual in zip(_HALVES, _PLAYER, strict=True):
            player = usual if draws is None else PlayerHalf.of(draws, half)
            parts, part = _parts(sets, half)
            counts = parts.T[np.searchsorted(half, player.starts // _MOST_DEALT)]
            halves.append(cls(player, part, player.starts[:, None] + counts))
        return halves


class Half(NamedTuple):
    """One half's product, for each part of the player's draws by each of the dealer's."""

    products: Floats
    dealer: DealerHalf

    @classmethod
    def both(cls, pool: Pool, rows: int, dealer: list[DealerHalf]) -> list["Half"]:
        """Return both halves for the first `rows` draws and the `dealer`'s sets from `pool`."""
        factors, halves = _factors(pool), []
        if isinstance(cards := sum(pool), float):
            factors = _in_single_precision(factors, cards)
        for half in dealer:
            parts, starts = half.player.used[rows - 1]
            picked = factors.take(half.places[:starts]).take(half.player.picks[:, :parts], axis=0)
            halves.append(cls(np.multiply.reduce(picked), half))
        return halves


class Products:
    """The chance of each of the player's draws together with each of the dealer's sets."""

    def __init__(self, halves: list[Half], sets: slice = slice(None)) -> None:
        """Spread both `halves` over these of the dealer's `sets`."""
        self._parts = [half.dealer.player.part for half in halves]
        self._low, self._high = (
            half.products.take(half.dealer.part[sets], axis=1) for half in halves
        )

    def block(self, rows: slice, sets: int | None = None) -> Floats:
        """Return the chances for the draws in `rows` by the first `sets` sets, or by all."""
        block: Floats = self._low[self._parts[0][rows], :sets]
        block *= self._high[self._parts[1][rows], :sets]
        return block
