import random
import statistics
from collections import Counter
from itertools import islice

import numpy as np
import pytest

from gameplay import IllegalBet, Rules, Shoe, TableView
from gameplay.simulation import Results, play, simulate


def test_the_summary_is_the_mean_and_its_standard_error():
    results = Results(Counter({2: 3, -2: 4}), busts=2) + Results(Counter({3: 1, 0: 2}), 1)
    gains = [net / 2 for net in results.nets.elements()]
    assert results.summary() == pytest.approx(
        {
            "rounds": 10,
            "ev": statistics.mean(gains),
            "stderr": statistics.stdev(gains) / 10**0.5,
            "sd": statistics.stdev(gains),
            "wins": 0.4,
            "ties": 0.2,
            "losses": 0.4,
            "blackjacks": 0.1,
            "busts": 0.2,
        }
    )


def test_copying_the_dealer_loses_what_it_is_known_to():
    figures = simulate(Rules(), 30_000, random.Random(1)).summary()
    assert figures["ev"] == pytest.approx(-0.056, abs=3 * figures["stderr"])
    assert figures["blackjacks"] == pytest.approx(2 * 16 * 64 / (208 * 207), abs=0.004)


def test_bets_are_flat_though_a_tie_would_ride():
    assert set(simulate(Rules(), 5000, random.Random(1)).nets) == {-2, 0, 2, 3}


def test_a_strategy_is_shown_views_and_nothing_else():
    calls = []

    def note(name, answer):
        return lambda view: calls.append((name, view)) or answer

    simulate(Rules(), 50, random.Random(1), note("decide", "hit"), note("bet", 4), note("watch", 0))
    assert {type(view) for _, view in calls} == {TableView}
    assert all(view.dealer.cards[1] is None for name, view in calls if name == "decide")
    watched, asked = ([view for name, view in calls if name == one] for one in ("watch", "bet"))
    assert [(view.round, view.turn) for view in watched] == [(n, None) for n in range(1, 51)]
    assert asked[1:] == watched[:-1]


def played(ranks, bets, rules=Rules()):  # noqa: B008
    results, wanted = Results(), iter(bets)
    rounds = play(rules, Shoe.stacked(ranks), results, lambda _: "stand", lambda _: next(wanted))
    return list(islice(rounds, len(bets))), results


TIE, WIN, BLACKJACK = "T T 9 9 ", "K K Q 9 ", "A 9 J 9 "


def test_a_chosen_bet_rides_on_a_tie_at_casino_and_may_be_raised():
    nets, results = played(TIE + WIN + TIE + WIN + TIE + WIN, [20, 2, 10.0, np.int64(30), 8, 0])
    assert (nets, results.staked) == ([0, 20, 0, 30, 0, 8], 96)


def test_a_round_sat_out_moves_the_shoe_and_counts_for_nothing():
    nets, results = played(BLACKJACK + TIE + WIN + BLACKJACK, [0, 0, 4, 4])
    assert nets == [0, 0, 4, 6]
    assert [results.summary()[rate] for rate in ("ties", "blackjacks")] == [0, 0.25]


@pytest.mark.parametrize("amount", [-2, 3, 102, 2.5, "2", None, float("nan"), float("inf")])
def test_a_bet_that_the_table_would_refuse_is_refused(amount):
    with pytest.raises(IllegalBet):
        played(WIN, [amount])


def test_a_flat_bettors_tie_comes_back_and_a_bettor_alone_sees_each_round():
    shown = []
    next(play(Rules(), Shoe.stacked(TIE), Results(), lambda _: "stand", watch=shown.append))
    assert shown.pop().seats[1].stake == 0
    simulate(Rules(), 3, random.Random(1), bet=lambda view: shown.append(view.round) or 2)
    assert shown == [0, 1, 2]


@pytest.mark.parametrize("moves", ["split hit stand", "split stand hit"])
def test_a_bust_of_either_split_hand_counts(moves):
    results, moves = Results(), iter(moves.split())
    shoe = Shoe.stacked("9 T 9 7 K K K")
    next(play(Rules.named("house", split=True), shoe, results, lambda _: next(moves)))
    assert (results.busts, results.nets) == (1, {0: 1})


def test_a_gain_of_one_chip_is_a_win():
    summary = Results(Counter({1: 1, -1: 1})).summary()
    assert (summary["wins"], summary["losses"]) == (0.5, 0.5)
