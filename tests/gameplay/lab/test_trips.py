"""Trips, against cutting up the simulator's own rounds."""

from dataclasses import replace

import numpy as np
import pytest

from gameplay import Rules
from gameplay.counting import COUNTS
from gameplay.lab import figures, trips
from gameplay.lab.ramps import parse_ramp
from gameplay.lab.setup import Setup
from gameplay.lab.simulator import Simulator, simulate
from gameplay.lab.tally import RoundTally

RULES = Rules.named("house", decks=6, split=True, surrender=True, cut_card=75)
SPREAD = Setup(RULES, ramp=parse_ramp("+1:2 +2:4 +3:8 +4:10"))
OTHERS = [
    Setup(RULES),
    Setup(RULES, others=3, ramp=parse_ramp("<+3:0 +3:4")),
    Setup(RULES, COUNTS["ko"], ramp=parse_ramp("-4:2 0:5 +3:10")),
    replace(SPREAD, rules=Rules(decks=2)),
]


def dealt(setup, rounds):
    """Return a tally, and the units gained in each of its rounds."""
    simulator, tally, gains = Simulator(setup, seed=5), RoundTally(), []
    trace = np.zeros((50_000, 80), np.int64)
    for number in range(rounds // len(trace)):
        tally += simulator.batch(number, len(trace), trace)
        gains.append((trace[:, 1] * trace[:, 2] / 2).astype(np.float32))
    return tally, np.concatenate(gains)


def check(setup, rounds, lengths):
    tally, gains = dealt(setup, rounds)
    for length, walks in trips.walks(tally, setup, lengths).items():
        paths = gains.reshape(-1, length).cumsum(axis=1)
        sd = gains.std() * length**0.5
        for bankroll in (5, 20, round(sd), 10_000):
            left = np.where(paths.min(axis=1) > -bankroll, bankroll + paths[:, -1], 0)
            trip = walks.trip(bankroll)
            assert trip.ruin == pytest.approx((left == 0).mean(), abs=0.01)
            assert trip.behind == pytest.approx((left < bankroll).mean(), abs=0.01)
            for line, share in ((trip.low, 0.05), (trip.median, 0.5), (trip.high, 0.95)):
                assert (left < line).mean() - 0.01 <= share <= (left <= line).mean() + 0.01
        assert walks.within(0, sd) == pytest.approx((abs(paths[:, -1]) <= sd).mean(), abs=0.01)


@pytest.mark.slow
def test_a_short_trip_is_within_a_point_of_the_rounds_dealt():
    check(SPREAD, 10_000_000, [1, 20, 100, 200])


@pytest.mark.slow
@pytest.mark.parametrize("setup", [SPREAD, *OTHERS])
def test_any_trip_is_within_a_point_of_the_rounds_dealt(setup):
    check(setup, 60_000_000, [20, 100, 400, 2000])


def test_a_very_long_trip_has_the_risk_of_endless_play():
    tally = simulate(SPREAD, 10_000_000, seed=1)
    outlook, rounds = figures.outlook(tally, SPREAD), trips.MAX_HOURS * 100
    trip = trips.trip(tally, SPREAD, 1000, rounds)
    assert trip.ruin == pytest.approx(outlook.ruin(1000).value, abs=0.01)
    middle = trips.trip(tally, SPREAD, 10**6, rounds).median - 10**6
    assert middle == pytest.approx(outlook.ev.value * rounds, rel=0.01)


def test_a_trip_starts_with_its_bankroll():
    assert trips.trip(simulate(SPREAD, 1000, 1), SPREAD, 50, 0) == (0, 0, 50, 50, 50)
