"""Every set of cards that a hand can draw without busting, and the best way through them.

The order of a hand's cards changes neither its total nor its chance, so a *draw* is a row of
ten counts. Rows are sorted by points: a hand with `room` points to spare uses the first
`FITTING[room]` of them. Row 0 draws nothing, and `SINGLES` are the draws of one card.
"""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gameplay.cards import Card
from gameplay.hands import Hand
from gameplay.rules import Rules
from gameplay.sight import ACE, SAMPLES

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

LIMIT = 21
"""The highest total that is not bust."""
RANK_POINTS: Ints = np.array([card.points for card in SAMPLES])
"""What each rank counts, with an ace as 1."""
ONE_CARD: Ints = np.eye(10, dtype=np.intp)
"""The counts of a single card of each rank."""
DIGITS: Ints = 32 ** np.arange(10)
"""`counts @ DIGITS` is a set's code. The code of two sets together is the sum of theirs."""


def _sample_hands() -> dict[tuple[int, bool], Hand]:
    """Return one of the engine's hands for each hard total, with an ace and without."""
    hands = [Hand()]
    found = {(0, False): hands[0]}
    for hand in hands:
        for card in SAMPLES:
            grown = Hand([*hand.cards, card])
            if not grown.bust and (grown.hard, grown.has_ace) not in found:
                found[grown.hard, grown.has_ace] = grown
                hands.append(grown)
    return found


def _all_draws() -> Ints:
    """Return every set of cards of up to 21 points, the fewest points first."""
    draws = np.zeros((1, 10), np.intp)
    for card, points in zip(ONE_CARD, RANK_POINTS, strict=True):
        draws = np.concatenate([draws + n * card for n in range(LIMIT // points + 1)])
        draws = draws[draws @ RANK_POINTS <= LIMIT]
    return draws[np.argsort(draws @ RANK_POINTS, kind="stable")]


HANDS = _sample_hands()
"""One of the engine's hands, by its hard total and whether it has an ace."""
BY_TOTAL = [HANDS.get((total, False), HANDS[0, False]) for total in range(LIMIT + 1)]
"""A hand of each total that is no blackjack. No hand totals 1, so the empty hand stands in."""
TOTAL: Ints = np.zeros((LIMIT + 1, 2), np.intp)
"""The engine's total for each hard total, without an ace and with one."""
for _hand in HANDS.values():
    TOTAL[_hand.hard, int(_hand.has_ace)] = _hand.total

DRAWS = _all_draws()
"""The counts of each draw."""
POINTS: Ints = DRAWS @ RANK_POINTS
"""The hard total of each draw."""
SIZES: Ints = DRAWS.sum(axis=1)
"""The number of cards in each draw."""
CODES: Ints = DRAWS @ DIGITS
"""The code of each draw."""
FITTING: list[int] = np.bincount(POINTS).cumsum().tolist()
"""How many draws have no more than each number of points."""
LEVELS = [slice(start, end) for start, end in zip([0, *FITTING], FITTING, strict=False)]
"""The rows with each number of points."""
_BY_CODE = np.argsort(CODES)


def find(codes: Ints) -> Ints:
    """Return the rows of the draws with these `codes`."""
    return np.asarray(_BY_CODE[np.searchsorted(CODES, codes, sorter=_BY_CODE)])


NEXT = [find(DIGITS[: LIMIT - points, None] + CODES[level]) for points, level in enumerate(LEVELS)]
"""For each level, the row that each rank leads to from each of its rows."""
SINGLES: Ints = NEXT[0][:, 0]
"""The row of a single card of each rank."""


@lru_cache(maxsize=len(HANDS))
def totals_after(hard: int, has_ace: bool) -> Ints:
    """Return the total after each draw that a hand of this `hard` total has room for."""
    rows = FITTING[LIMIT - hard]
    aces = np.minimum(DRAWS[:rows, ACE] + has_ace, 1)
    return np.asarray(TOTAL[hard + POINTS[:rows], aces])


@lru_cache(maxsize=64)
def may_hit(rules: Rules) -> Flags:
    """Return whether `rules` let a hand that has drawn a card go on, for each of its totals."""
    return np.array([not rules.must_stand(hand) for hand in BY_TOTAL])


def half_of(card: Card) -> Hand:
    """Return the hand that `card` is once its pair is split."""
    half = Hand([card])
    half.split = True
    return half


def takes_one_card(rules: Rules, half: Hand) -> bool:
    """Return whether `rules` give the split `half` one card only, however low that is."""
    hand = half_of(half.cards[0])
    hand.add(SAMPLES[1])
    return rules.must_stand(hand)


def play_best(stand: Floats, room: int, hits: Flags | None = None) -> Floats:
    """Return what each draw brings back with best play, given what it does on a `stand`.

    Each figure is already multiplied by the chance of its cards, and a bust brings back nothing,
    so a hit is worth the plain sum of the rows that it leads to.
    """
    best = stand.copy()
    for points in range(room - 1, -1, -1):
        level = best[LEVELS[points]]
        hit = np.add.reduce(best.take(NEXT[points][: room - points], axis=0))
        if hits is not None:
            hit *= hits[LEVELS[points]]
        np.maximum(hit, level, out=level)
    return best


def one_card_on(values: Floats, room: int) -> float:
    """Return the sum of `values` over the single cards that fit in `room`."""
    return float(sum(values[SINGLES[:room]].tolist()))
