"""Bankrolls, and the ramp that suits one."""

import math
import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gameplay.errors import InvalidBankroll, InvalidNumber
from gameplay.lab.figures import Estimate, Outlook, by_count, outlook, usual_counts
from gameplay.lab.playbook import Array
from gameplay.lab.ramp_search import any_steps, few_steps, ranked
from gameplay.lab.ramps import COUNT_RANGE, MAX_UNITS, Ramp
from gameplay.lab.setup import Setup
from gameplay.lab.tally import GAINS, RoundTally
from gameplay.numbers import plain, read_number, read_whole

MAX_BANKROLL = 1_000_000_000
_MOST_RUNS = 4
_SURE_ROUNDS = 20_000
"""The rounds at either end of the counts that are enough to bet by."""


def parse_bankroll(text: str, unit: int = 1, point: str = ".") -> int:
    """Return the amount in `text`, as people type it. If that is in units, each is worth `unit`.

    `point` is what the writer's language puts before decimals.

    >>> [parse_bankroll(text) for text in ("$10,000", "10 000", "10k", "300 units")]
    [10000, 10000, 10000, 300]
    >>> parse_bankroll("1000 units", unit=25)
    25000
    """
    typed, in_units = re.subn("(units?|u)$", "", plain(text).strip().lower())
    typed, shown = re.sub("(dollars|chips)$", "", typed.rstrip()).rstrip(), text.strip()[:30]
    if in_units and "$" in typed:
        raise InvalidBankroll("bankroll_in_both", text=shown)
    try:
        if typed.endswith("k"):
            amount = round(1000 * read_number(typed[:-1], "$", point))
        else:
            amount = read_whole(typed, "$", point)
    except InvalidNumber as error:
        if error.code.startswith("unclear"):
            raise InvalidBankroll(error.code, text=shown) from None
        raise InvalidBankroll("bankroll_not_whole", text=shown) from None
    amount *= unit if in_units else 1
    if not 0 < amount <= MAX_BANKROLL:
        raise InvalidBankroll("bankroll_out_of_range", text=shown, most=MAX_BANKROLL)
    return amount


def best_ramp(
    tally: RoundTally,
    top: int,
    bankroll: float,
    risk: float,
    sit_out: bool = False,
    simple: bool = False,
) -> Ramp | None:
    """Return the ramp of up to `top` units that wins most, by `tally`, or `None` if none wins.

    It never bets less at a higher count. Its risk of ruin with `bankroll` units is within `risk`,
    or else as low as it can be. If it may `sit_out`, the count at which it comes in is chosen too.
    A `simple` one has three steps at most, each of a round number of units.
    """
    counts, needed = Counts(tally), -math.log(risk) / (2 * bankroll)
    levels = np.arange(0 if sit_out else 1, min(top, MAX_UNITS) + 1)
    if top < 1:
        return None
    search = few_steps if simple else any_steps
    found, best = [], None
    gains, squares = counts.gains, counts.squares
    # The search takes each count by itself. Where ties ride, it is made again, with the gains
    # and squares scaled by what riding did to the last ramp.
    for _ in range(3 if tally.ties.any() else 1):
        found.append(search(gains, squares, levels, needed))
        ramps = np.concatenate(found)
        gain, square = counts.moments(ramps)
        if not len(ramps) or gain.max() <= 0:
            return None
        place = ranked(gain, square, needed)[0]
        best = ramps[place]
        gains = counts.gains * gain[place] / (best @ counts.gains)
        squares = counts.squares * square[place] / (best**2 @ counts.squares)
    assert best is not None
    starts = [COUNT_RANGE[0], *counts.names[1:]]
    steps = np.flatnonzero(np.diff(best, prepend=1))
    return Ramp(tuple((starts[step], int(best[step])) for step in steps))


def play_best_ramp(
    play: Callable[[Setup], RoundTally],
    setup: Setup,
    top: int,
    bankroll: float,
    risk: float,
    sit_out: bool = False,
) -> tuple[Setup, RoundTally]:
    """Return `setup` with its `best_ramp`, or with none if none wins, and the tally of just that.

    `play` gives a setup's tally. It is asked again where the ramp changes the rounds, by ties
    that ride or by the indices that are worth most.
    """
    flat = replace(setup, ramp=Ramp())
    tally = first = play(flat)
    last, aim = flat, risk
    tried: list[tuple[Setup, RoundTally, float, float]] = []
    for _ in range(_MOST_RUNS):
        ramp = best_ramp(tally, top, bankroll, aim, sit_out)
        if ramp is None or (tried and ramp == last.ramp):
            break
        setup = replace(setup, ramp=ramp)
        tally, last = tally if setup.write() == last.write() else play(setup), setup
        found = outlook(tally, setup)
        tried.append((setup, tally, found.ev.value, found.sd.value**2 + found.ev.value**2))
        if setup.ties_ride and (ruin := found.ruin(bankroll).value) > risk:
            aim *= 0.99 * risk / ruin
    if not tried:
        return replace(setup, ramp=None), first
    gains, squares = np.array([one[2:] for one in tried]).T
    setup, tally, *_ = tried[int(ranked(gains, squares, -math.log(risk) / (2 * bankroll))[0])]
    return setup, tally


def outlook_of_ramp(tally: RoundTally, setup: Setup) -> Outlook:
    """Return the outlook of `setup`, from a `tally` that was made with any ramp.

    Where ties ride it is an estimate, which a run of that very ramp would bear out closely.
    """
    plain = outlook(tally, replace(setup, rules=replace(setup.rules, tie_rides=False)))
    if not setup.ramp or not tally.ties.any():
        return plain
    counts = Counts(tally, pooled=False)
    (gain,), (square,) = counts.moments(np.array([list(map(setup.ramp.units, counts.names))]))
    sd = math.sqrt(square - gain**2)
    return Outlook(Estimate(float(gain), plain.ev.error), Estimate(sd, plain.sd.error))


class Counts:
    """What a bet of one unit at each count adds to a round's gain, and to its square."""

    def __init__(self, tally: RoundTally, pooled: bool = True) -> None:
        """Read `tally`. If `pooled`, the rarest counts go together, so that luck sets no step."""
        rarest = min(max(_SURE_ROUNDS / tally.rounds, 0.0001), 0.01)
        self.names = list(usual_counts(tally, rarest) if pooled else by_count(tally))
        """The counts. The first and the last take in all beyond them."""
        starts = [0, *(COUNT_RANGE.index(name) for name in self.names[1:])]
        results = np.add.reduceat(tally.nets.sum(axis=0), starts) / tally.rounds
        self.gains: Array = results @ GAINS
        """For each count, its share of rounds times their gain."""
        self.squares: Array = results @ GAINS**2
        """The same for the gain's square."""
        ties = np.add.reduceat(np.add.reduceat(tally.ties, starts, 1), starts, 2) / tally.rounds
        self._doubled, self._tied, self._next = np.nonzero(ties)
        # A stake that rides may tie again, and then it rides on.
        self._rides = (ties / results.sum(axis=1))[np.nonzero(ties)] / (1 - ties.sum())

    def moments(self, ramps: Array) -> tuple[Array, Array]:
        """Return the mean gain of a round, and its mean square, for each row of units."""
        asked = ramps[:, self._next]
        staked = np.maximum(asked, ramps[:, self._tied] * (1 + self._doubled))
        gains, squares = (self._rides * part[self._next] for part in (self.gains, self.squares))
        return (
            ramps @ self.gains + (staked - asked) @ gains,
            ramps**2 @ self.squares + (staked**2 - asked**2) @ squares,
        )
