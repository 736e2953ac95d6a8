"""Advice at a table: buried cards, the shoe's end, other seats and splits."""

import copy
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameplay import Action, Hand, IllegalMove, Rules, Shoe
from gameplay.cards import DECK
from gameplay.odds import advise, evaluate
from gameplay.replay import replay
from gameplay.sight import Sight
from tests.gameplay.odds.brute_force import HABITS, Solver, by_the_book
from tests.gameplay.odds.histories import (
    deal,
    decisions,
    every_table,
    moments,
    open_table,
    play_at_random,
)

HIT, STAND, DOUBLE, SPLIT, SURRENDER = Action
CASINO = Rules(decks=1)
HOUSE = Rules.named("house", decks=1, hit_soft_17=True, surrender=True)
SPLITS = Rules.named("house", decks=1, split=True)
CUT = Rules.named("house", decks=1, split=True, surrender=True, cut_card=90)
TABLES = [(CASINO, 1), (CASINO, 7), (HOUSE, 3), (SPLITS, 5), (CUT, 4)]
TABLES += [(Rules.named("campus", decks=1), 7)]


def assert_sane(view, advice):
    assert tuple(advice.values) == tuple(advice.margins) == view.actions
    for action, value in advice.values.items():
        assert abs(value) <= (2 if action in (DOUBLE, SPLIT) else 1) + 1e-9
        assert advice.cost(advice.best, action) == 0
    assert 0 <= advice.bust_chance <= 1 and 0 <= advice.dealer_bust_chance <= 1


def test_one_seat_is_exact_over_many_rounds_of_a_tiny_shoe():
    rng, met = random.Random(3), Counter()
    for rules in [CASINO, HOUSE] * 3:
        for view, sight, belief in moments(rules, rng, rng.randint(12, 20), 14, daring=6):
            advice, solver = advise(view, sight), Solver(view, by_the_book)
            assert advice.values == pytest.approx(solver.values(belief), abs=1e-8)
            chances = advice.bust_chance, advice.dealer_bust_chance
            assert chances == pytest.approx(solver.bust_chances(belief), abs=1e-8)
            assert not any(advice.margins.values())
            now, hole, _ = sight.during(rules, view.log)
            ending = "at the end" if now.shoe < 4 else "earlier"
            met["not an ace", ending] += now.not_ace
            met["not a ten", ending] += now.not_ten
            met["carried", ending] += bool(now.carried)
            met["hole card from the last shoe"] += any(0 < weight < 1 for weight in hole)
    assert len(+met) == 7, "some kind of history never came up"


@pytest.mark.parametrize(("seats", "size"), [(2, 17), (3, 20)])
def test_other_seats_keep_the_values_within_their_margins(seats, size):
    rng, about = random.Random(seats), Counter()
    for _ in range(3):
        for view, sight, belief in moments(CASINO, rng, size, 8, seats):
            advice, truth = advise(view, sight), Solver(view, rng.choice(HABITS)).values(belief)
            for action, value in advice.values.items():
                assert value == pytest.approx(truth[action], abs=advice.margins[action] + 1e-8)
            about[any(advice.margins.values())] += 1
            if view.turn.seat == seats:
                assert not any(advice.margins.values())
    assert about[True] and about[False]


def test_no_cost_is_charged_for_the_best_play_of_a_split():
    rng, checked = random.Random(5), 0
    for _ in range(8):
        for view, sight, belief in moments(SPLITS, rng, 14, 8):
            if SPLIT in view.actions or view.turn.split:
                advice, truth = advise(view, sight), Solver(view, by_the_book).values(belief)
                assert advice.cost(max(truth, key=truth.get), advice.best) == 0
                if SPLIT in truth:
                    margin = advice.margins[SPLIT]
                    assert advice.values[SPLIT] == pytest.approx(truth[SPLIT], abs=margin)
                checked += 1
    assert checked > 15


def test_later_seats_cost_no_exactness_while_the_shoe_must_last():
    game = open_table(Rules(), Shoe.stacked("TS 2D 5C 9H  6S 3D 4C 7H", 4), 3)
    deal(game)
    assert advise(game.view(1), Sight.fresh(Rules())) == evaluate(Rules(), "T 6", "9", "2 5 3 4")


def test_a_later_seats_pair_widens_the_margin_where_it_may_be_split():
    def margin(rules):
        game = open_table(rules, Shoe.stacked("TS 9S 7C  9H 9D 7H", 1), 2)
        deal(game)
        sight = Sight((0, 1, 1, 1, 1, 1, 2, 1, 3, 2), 13)
        return advise(game.view(1), sight).margins[STAND]

    assert margin(CASINO) == 0
    assert margin(SPLITS) > 0.1


def test_a_split_hand_is_valued_with_the_other_hands_cards_gone():
    game = open_table(SPLITS, Shoe.stacked("8S 9H 8D 7H  TS 5S", 1))
    deal(game)
    game.act(SPLIT)
    assert all(advise(game.view(), Sight.fresh(SPLITS)).margins.values())
    game.act(STAND)
    advice, alone = advise(game.view(), Sight.fresh(SPLITS)), evaluate(SPLITS, "8 5", "9", "8 T")
    assert advice.values == {HIT: alone.values[HIT], STAND: alone.values[STAND]}
    assert not any(advice.margins.values())


def test_advice_is_the_same_whatever_the_hidden_cards_are():
    rng = random.Random(8)
    game, swapped = open_table(CASINO, Shoe(1, rng), 2), 0
    for view, sight in decisions(game, rng, 30):
        other = copy.deepcopy(game)
        up, hole = other.dealer.cards
        hidden = [hole, *other.shoe.cards]
        rng.shuffle(hidden)
        other.dealer, other.shoe.cards = Hand([up, hidden[0]]), hidden[1:]
        swapped += hidden[0].points != hole.points
        assert advise(other.view(view.turn.seat), sight) == advise(view, sight)
    assert swapped > 30


@pytest.mark.parametrize(("rules", "seats"), TABLES)
def test_a_replay_gets_the_advice_that_the_table_got(rules, seats):
    rng = random.Random(seats)
    game, sight = open_table(rules, Shoe(1, rng), seats), Sight.fresh(rules)
    for _ in range(12):
        deal(game)
        live = []
        while game.turn:
            if game.turn.seat == 1:
                live.append(advise(game.view(1), sight))
            play_at_random(game, rng)
        views = [view for view, _ in replay(rules, game.log, 1, 10**9) if view.actions]
        assert [advise(view, sight) for view in views] == live
        sight = sight.after(rules, game.log)


@pytest.mark.filterwarnings("error")
@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(TABLES),
    st.sampled_from([lambda card: 0, lambda card: card.points, lambda card: -card.points]),
    st.integers(0, 2**32),
)
def test_every_position_has_sane_advice(table, stacking, seed):
    (rules, seats), rng = table, random.Random(seed)
    top = sorted(rng.sample(DECK, rng.choice([0, 30, 52])), key=stacking)
    game = open_table(rules, Shoe.stacked(top, 1, rng), seats)
    for view, sight in decisions(game, rng, 2 + 14 // seats, rng.choice([0, 2, 20])):
        assert_sane(view, advise(view, sight))


@pytest.mark.filterwarnings("error")
def test_tables_of_every_game_and_size_have_sane_advice_through_a_whole_shoe():
    rng = random.Random(6)
    for rules, seats in list(every_table())[::5]:
        game = open_table(rules, Shoe(rules.decks, rng), seats)
        for view, sight in decisions(game, rng, rules.cards // (2 * seats + 2) + 1):
            assert_sane(view, advise(view, sight))


def test_a_shoe_with_a_hundred_buried_cards():
    rules = Rules.named("house", decks=8, surrender=True)
    game, sight = open_table(rules, Shoe(8, random.Random(2))), Sight.fresh(rules)
    while len(game.shoe) > 12:
        deal(game)
        if game.turn:
            assert all(abs(value) <= 2 for value in advise(game.view(), sight).values.values())
            game.act(SURRENDER)
        sight = sight.after(rules, game.log)
    assert sum(sight.unseen) - sight.shoe > 85


def test_threads_get_the_same_advice():
    rng = random.Random(4)
    found = list(decisions(open_table(SPLITS, Shoe(1, rng), 2), rng, 40))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda pair: advise(*pair), found)) == [advise(*p) for p in found]


def test_there_is_no_advice_without_a_decision():
    game = open_table(CASINO, Shoe.stacked("TS 9H 6D 7H", 1))
    deal(game)
    with pytest.raises(IllegalMove):
        advise(game.view(None), Sight.fresh(CASINO))
