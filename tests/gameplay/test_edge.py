"""The estimate of a round's edge, against the engine's own rounds from the end of a shoe."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from gameplay import BlackjackGame, Rules, Shoe
from gameplay.cards import DECK, parse_deck
from gameplay.odds import basic_strategy, edge, effects_of_removal
from gameplay.odds.places import worth_by_place
from gameplay.sight import ONE_DECK, Sight
from gameplay.strategies import basic

RULES = Rules.named("house", decks=2, split=True)
MIXED = "A A K Q J J T 9 8 7 6 5 3 2"
HALF_A_DECK = "A A A K K K Q Q Q J J T 9 9 8 8 7 7 6 6 5 4 4 3 2 2"
RICH = "A A K K Q Q J J T T 9 8 7 6"


def sight_of(cards):
    counts = Counter(card.points for card in cards)
    return Sight(tuple(counts[points] for points in range(1, 11)), len(cards))


@pytest.mark.parametrize("rules", [Rules(decks=1), Rules.named("house", decks=1, split=True)])
def test_the_places_add_up_to_the_effects_of_removal(rules):
    whole = -worth_by_place(rules)[0].reshape(-1, 10).sum(axis=0) / len(DECK)
    assert whole == pytest.approx(effects_of_removal(rules), abs=0.001)


def test_a_full_shoe_has_the_charts_edge():
    assert edge(RULES, Sight.fresh(RULES)) == pytest.approx(basic_strategy(RULES).value)


def test_seats_do_not_matter_far_from_the_end():
    sight = Sight((7, 6, 6, 6, 6, 6, 6, 7, 7, 29), 86)
    gone = ONE_DECK - np.array(sight.unseen) * 52 / 86
    linear = basic_strategy(RULES).value + gone @ effects_of_removal(RULES)
    assert edge(RULES, sight) == pytest.approx(edge(RULES, sight, 3, 3))
    assert edge(RULES, sight) == pytest.approx(linear, abs=0.002)


@pytest.mark.parametrize(
    "last",
    [
        "A 2 3 4 5 6 7 8 9 T J Q K",
        "A K 5",
        "A A A A A K K K K Q Q Q Q J J J J T T T 9 9 8 8 7 7 6 5",
        "7 7 7 7 7 7 7 7 8 8 8 8 8 8 8 8 9 9 9 9 9 9 9 9 2 K A",
    ],
)
def test_no_edge_is_given_for_a_deal_from_a_small_or_extreme_shoe(last):
    assert edge(RULES, sight_of(parse_deck(last, 2))) is None


def test_a_rich_end_is_worth_nothing_to_a_seat_that_gets_little_of_it():
    sight = sight_of(parse_deck(MIXED, 2))
    # The engine's figures, which the slow test below deals again.
    assert edge(RULES, sight, before=6) == pytest.approx(0, abs=0.005)
    assert edge(RULES, sight, after=6) == pytest.approx(0.08, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("last", "seats"), [(RICH, 7), (MIXED, 7), ("A A K 9 5", 3), ("A K", 1), (HALF_A_DECK, 1)]
)
def test_the_edge_is_what_the_engine_deals(last, seats):
    rng, cards, rounds = Random(1), parse_deck(last, 2), 50_000
    hopper, gains = list((Counter(DECK * 2) - Counter(cards)).elements()), np.zeros(seats)
    for _ in range(rounds):
        game = BlackjackGame(RULES, Shoe(2, rng, rng.sample(cards, len(cards))), seats)
        game.shoe.hopper = hopper.copy()
        for _ in range(seats):
            game.bet(2, game.sit(100).number)
        game.deal()
        while hand := game.turn:
            game.act(basic(game.view(hand.seat)), hand.seat)
        gains += [(seat.chips - 100) / 2 for seat in game.seats.values()]
    guesses = [edge(RULES, sight_of(cards), before, seats - 1 - before) for before in range(seats)]
    priced = [place for place, guess in enumerate(guesses) if guess is not None]
    assert seats - 1 in priced
    # Under four standard errors of these rounds.
    assert [guesses[n] for n in priced] == pytest.approx(gains[priced] / rounds, abs=0.02)
