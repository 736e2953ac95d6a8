import random
import statistics
from collections import Counter

import pytest

from gameplay import Rules
from gameplay.simulation import Results, simulate


def test_the_summary_is_the_mean_and_its_standard_error():
    results = Results(Counter({2: 3, -2: 4}), busts=2) + Results(Counter({3: 1, 0: 2}), 1)
    gains = [net / 2 for net in results.nets.elements()]
    assert results.summary() == pytest.approx(
        {
            "rounds": 10,
            "ev": statistics.mean(gains),
            "stderr": statistics.stdev(gains) / 10**0.5,
            "wins": 0.4,
            "ties": 0.2,
            "losses": 0.4,
            "blackjacks": 0.1,
            "busts": 0.2,
        }
    )


def test_copying_the_dealer_loses_what_it_is_known_to():
    figures = simulate(Rules(), 100_000, random.Random(1)).summary()
    assert figures["ev"] == pytest.approx(-0.056, abs=3 * figures["stderr"])
    assert figures["blackjacks"] == pytest.approx(2 * 16 * 64 / (208 * 207), abs=0.002)


def test_bets_are_flat_though_a_tie_would_ride():
    assert set(simulate(Rules(), 5000, random.Random(1)).nets) == {-2, 0, 2, 3}
