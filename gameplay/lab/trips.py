"""What some hours of play can come to, drawn from a tally.

A high count lasts for many rounds, so big bets come in runs, and a short trip is far from the
normal curve. Here counts wander as a shoe's do, each as often as in the tally, and a round's
result is drawn from the tally at its count. Long trips are short ones, joined at random.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from gameplay.cards import DECK
from gameplay.counting import CountingSystem
from gameplay.lab.figures import outlook
from gameplay.lab.playbook import Array
from gameplay.lab.ramps import COUNT_RANGE, Ramp
from gameplay.lab.setup import Setup
from gameplay.lab.tally import GAINS, RoundTally
from gameplay.sight import ONE_DECK

MAX_HOURS = 100_000
MAX_PACE = 10_000
PLAYERS = 50_000
"""How many trips of each length are drawn."""
_STRETCH = 128
"""The rounds that are played out one by one."""
_APART = 13
"""How many rounds later each player sits down than the one before."""
_CARDS_A_HAND = 2.5
"""Fitted to dealt trips. It is under the average, as hands are short at the counts that matter."""
_LINK = 0.08
"""The measured correlation of a lone player's result with the fall in the count in that round."""
_FINENESS = 4096
"""A result's chance at a count is kept to one part in this many."""


class Trip(NamedTuple):
    """The prospects of a bankroll, in units. Whoever goes broke on the way stays broke."""

    ruin: float
    """The chance of losing all of it at any time."""
    behind: float
    """The chance of ending with less than it, or broke."""
    low: float
    """What one player in twenty ends below."""
    median: float
    """What half end below."""
    high: float
    """What one in twenty ends above."""


class Walks(NamedTuple):
    """How `PLAYERS` with endless chips fared over the same number of rounds, in units."""

    rounds: int
    """How many rounds."""
    ends: Array
    """What each had gained at the end."""
    lows: Array
    """What each had gained at their lowest."""

    def trip(self, bankroll: float) -> Trip:
        """Return what these come to for players who start with `bankroll`."""
        broke = self.lows <= -bankroll
        left = np.where(broke, 0, bankroll + self.ends)
        lines = np.sort(left)[[PLAYERS // 20, PLAYERS // 2, -PLAYERS // 20]].tolist()
        return Trip(float(broke.mean()), float((left < bankroll).mean()), *lines)

    def within(self, middle: float, reach: float) -> float:
        """Return the share who end within `reach` of a gain of `middle`."""
        return float((abs(self.ends - middle) <= reach).mean())


def walks(tally: RoundTally, setup: Setup, lengths: Iterable[int]) -> dict[int, Walks]:
    """Return the walks of each of these `lengths` in rounds, from a `tally` of `setup`.

    Players sit down anywhere in a shoe. The same tally always gives the same answer.
    """
    lengths, gain = set(lengths), outlook(tally, setup).ev.value
    known = _play(tally, setup, {length % _STRETCH for length in lengths} | {_STRETCH})
    return {length: _walk(length, known, gain) for length in lengths}


def trip(tally: RoundTally, setup: Setup, bankroll: float, rounds: int) -> Trip:
    """Return the prospects of `bankroll` units over `rounds`, from a `tally` of `setup`."""
    return walks(tally, setup, [rounds])[rounds].trip(bankroll)


def _walk(length: int, known: dict[int, Walks], gain: float) -> Walks:
    """Return the walks of `length`, joined from shorter ones. Any that are made become `known`."""
    if length not in known:
        # The odd rounds come off first, and then powers of two, so that lengths share their starts.
        last = length % _STRETCH or min(length & -length, length // 2)
        known[length] = _join(_walk(length - last, known, gain), _walk(last, known, gain), gain)
    return known[length]


def _play(tally: RoundTally, setup: Setup, lengths: set[int]) -> dict[int, Walks]:
    """Return the walks of `lengths` up to `_STRETCH`, played round by round."""
    rules, rng = setup.rules, np.random.default_rng(0)
    results = tally.nets.sum(axis=0).cumsum(axis=1)
    order, falls = _shoes(rules.cards, rules.cut_card or 100, setup.others, setup.count)
    counts = np.empty(len(order), np.uint8)
    edges = np.rint(results[:, -1].cumsum() / tally.rounds * len(order)).astype(int)
    counts[order] = np.repeat(np.arange(len(COUNT_RANGE)), np.diff(edges, prepend=0))
    edges = np.rint(results / np.maximum(results[:, -1:], 1) * _FINENESS).astype(int)
    edges[:, -1] = _FINENESS
    draws = np.repeat(np.tile(GAINS, len(edges)), np.diff(edges, prepend=0).ravel())
    units = np.array([(setup.ramp or Ramp()).units(count) for count in COUNT_RANGE], float)
    doubled = tally.ties[1].sum() / max(tally.ties.sum(), 1)
    link = _LINK * math.sqrt(2 / (setup.others + 2))

    ends, lows, riding = np.zeros((3, PLAYERS))
    found = {0: Walks(0, ends, lows)}
    for played in range(1, max(lengths) + 1):
        count = counts[played::_APART][:PLAYERS].astype(np.intp)
        luck = rng.integers(_FINENESS, size=PLAYERS, dtype=np.int16)
        # Some players' luck follows the count's fall: so many in a row, from anywhere in the line.
        linked = (rng.integers(PLAYERS) + np.arange(round(link * PLAYERS))) % PLAYERS
        luck[linked] = falls[played + linked * _APART]
        result = draws[count * _FINENESS + luck]
        stake = units[count]
        if setup.ties_ride:
            stake = np.maximum(stake, riding)
            riding = stake * (result == 0) * (1 + (rng.random(PLAYERS) < doubled))
        ends = ends + stake * result
        lows = np.minimum(lows, ends)
        if played in lengths:
            found[played] = Walks(played, ends, lows)
    return found


@lru_cache(maxsize=4)
def _shoes(cards: int, cut: int, others: int, system: CountingSystem) -> tuple[Array, Array]:
    """Return the places of a long run of rounds, in order from the lowest count to the highest.

    With them comes how far the count fell in each round, as a rank out of `_FINENESS`.
    """
    dealt = np.arange(0, cards * cut / 100, _CARDS_A_HAND * (others + 2))
    left, tags = cards - dealt, np.repeat(system.tags, ONE_DECK)
    shoes = math.ceil((PLAYERS * _APART + _STRETCH) / len(dealt))
    # The mean tag of the cards that are left is a random walk, whose steps grow as they run out.
    steps = tags.std() * np.sqrt(np.diff(1 / left, prepend=1 / cards))
    rng, normal = np.random.default_rng(1), NormalDist()
    falls = rng.integers(_FINENESS, size=(shoes, len(dealt)), dtype=np.int16)
    sizes = np.array([normal.inv_cdf((rank + 0.5) / _FINENESS) for rank in range(_FINENESS)])
    counts = -(sizes[np.roll(falls, 1, axis=1)] * steps).cumsum(axis=1)
    if not system.balanced:
        counts = counts * left + dealt * system.deck_total / len(DECK)
    return np.argsort(counts, axis=None).astype(np.int32), falls.ravel()


def _join(first: Walks, second: Walks, gain: float) -> Walks:
    """Return each of `first` followed by one of `second`, where a round's true mean is `gain`."""
    rounds = first.rounds + second.rounds
    # The sample's own luck would double at each join, so the better or the worse of `second` are
    # picked a little more often. Shifting the sums instead would turn even players into losers.
    lacking = gain * rounds - first.ends.mean() - second.ends.mean()
    leaning = (second.ends - second.ends.mean()) * lacking / (second.ends.var() or 1)
    weights = (1 + leaning).clip(0).cumsum()
    times = np.diff(np.rint(weights * (PLAYERS / weights[-1])).astype(int), prepend=0)
    picked = np.random.default_rng(rounds).permutation(np.arange(PLAYERS).repeat(times))
    lows = np.minimum(first.lows, first.ends + second.lows[picked])
    return Walks(rounds, first.ends + second.ends[picked], lows)
