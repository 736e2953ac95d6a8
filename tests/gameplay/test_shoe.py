import random
from collections import Counter

import pytest
from numpy.random import default_rng

from gameplay import BlackjackGame, IllegalMove, Rules, Shoe
from gameplay.cards import DECK, read_cards
from gameplay.log import SHUFFLE
from tests.support.cases import suited
from tests.support.games import all_cards, deal, ranks, stacked


def nearly_empty(left):
    """A one-deck game with only the cards `left` in the shoe, and the rest in the hopper."""
    cards = read_cards(suited(left))
    shoe = Shoe(1, random.Random(5), cards[::-1])
    shoe.hopper = [card for card in DECK if card not in cards]
    game = BlackjackGame(Rules(decks=1), shoe)
    game.sit()
    return deal(game)


def test_the_shoe_runs_out_in_the_deal():
    game = nearly_empty("5 6")
    assert (len(game.shoe), game.shoe.hopper) == (48, [])
    assert game.log[3] == SHUFFLE
    assert all_cards(game) == Counter(DECK)


def test_the_shoe_runs_out_on_a_hit_and_is_refilled_at_once():
    game = nearly_empty("5 T 6 9 2")
    assert len(game.shoe) == 1
    game.act("hit")
    assert (ranks(game.hands[0]), len(game.shoe), game.shoe.hopper) == ("5 6 2", 47, [])
    assert all_cards(game) == Counter(DECK)


def test_the_shoe_runs_out_in_the_dealers_draw():
    game = nearly_empty("T 2 9 3 4")
    game.act("stand")
    drawn_after = len(game.dealer.cards) - 3
    assert drawn_after > 0
    assert (len(game.shoe), len(game.shoe.hopper)) == (47 - drawn_after, 5 + drawn_after)
    assert all_cards(game) == Counter(DECK)


def test_the_cut_cards_round_is_finished_before_all_is_shuffled():
    game = stacked("", "house", decks=1, cut_card=50)
    while SHUFFLE not in game.log:
        before = len(game.shoe)
        deal(game)
        if game.turn:
            game.act("stand")
    dealt = sum(len(hand.cards) for hand in [game.dealer, *game.hands])
    assert before > 26 >= before - dealt
    assert (game.log.index(SHUFFLE), len(game.shoe)) == (len(game.log) - 1, 52)


def test_campus_reshuffles_each_deal_and_goes_on_down_a_stacked_deck():
    game = stacked("T T 9 9  2 3 4 5", "campus", decks=1)
    deal(game).act("stand")
    assert (ranks(deal(game).hands[0]), len(game.shoe)) == ("2 4", 48)
    assert all_cards(game) == Counter(DECK)


def test_the_rest_of_the_decks_lies_shuffled_under_a_stack():
    one, other = (Shoe.stacked("AS KD", 2, random.Random(seed)) for seed in (1, 2))
    assert Counter(one.cards) == Counter(DECK * 2)
    assert one.cards != other.cards
    assert [one.draw(), one.draw()] == read_cards("AS KD")


def test_a_shoe_is_shuffled_by_the_operating_system_unless_told_otherwise():
    assert isinstance(BlackjackGame().shoe.rng, random.SystemRandom)


class SwapsWithAnyCard(random.Random):
    """The classic mistake: each card may swap with any other, not only with those left."""

    def shuffle(self, cards):
        for here in range(len(cards)):
            there = self.randrange(len(cards))
            cards[here], cards[there] = cards[there], cards[here]


class NeverStaysPut(random.Random):
    """The classic off-by-one."""

    def shuffle(self, cards):
        for here in range(len(cards) - 1, 0, -1):
            there = self.randrange(here)
            cards[here], cards[there] = cards[there], cards[here]


def refilled(rng):
    shoe = Shoe(1, rng, [])
    shoe.discard(DECK)
    return shoe


@pytest.mark.parametrize("make", [lambda rng: Shoe(1, rng), refilled], ids=["new", "hopper"])
@pytest.mark.parametrize(
    ("rng", "fair"),
    [
        (None, True),
        (default_rng(1), True),
        (SwapsWithAnyCard(1), False),
        (NeverStaysPut(1), False),
    ],
)
def test_every_card_is_equally_likely_in_every_place(make, rng, fair):
    shuffles, cells = 2600, 52 * 52
    seen = Counter(cell for _ in range(shuffles) for cell in enumerate(make(rng).cards))
    expected = shuffles / 52
    chi_square = sum((seen[at, card] - expected) ** 2 for at in range(52) for card in DECK)
    # A fair shuffle passes seven standard deviations less than once in a billion runs.
    assert (chi_square / expected < 51 * 52 + 7 * (2 * cells) ** 0.5) == fair


def test_a_shoe_with_no_card_anywhere_refuses_to_deal():
    with pytest.raises(IllegalMove, match="Every card is on the table"):
        Shoe(1, cards=[]).draw()
