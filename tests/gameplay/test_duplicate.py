"""Deals that are the same for everyone."""

import json
import random
from collections import Counter

import pytest

from gameplay import BlackjackGame, Rules, Shoe
from gameplay.cards import DECK, write_cards
from gameplay.duplicate import DuplicateShoe, SameShoes, dealt, duplicate_rules, follows, shuffled
from gameplay.log import SHUFFLE, TurnedOver
from gameplay.odds import advise
from gameplay.replay import final_view
from gameplay.saving import load, save
from gameplay.sight import Sight
from tests.gameplay.odds.histories import deal, play_at_random

HOUSE = Rules.named("house", decks=1, split=True, surrender=True, cut_card=50)


def table(rules, secret="s3cret"):
    game = BlackjackGame(duplicate_rules(rules), DuplicateShoe(rules.decks, secret))
    game.sit(10**6)
    return game


@pytest.mark.parametrize("rules", [Rules(), Rules.named("campus", decks=2), HOUSE])
def test_however_a_round_is_played_its_cards_come_from_the_two_orders(rules):
    game, rng = table(rules), random.Random(1)
    for number in range(1, 120):
        deal(game)
        while game.turn:
            game = load(json.loads(json.dumps(save(game))), game.rules)
            assert Counter(game.all_cards()) == Counter(DECK * rules.decks)
            play_at_random(game, rng)
        players, dealer = dealt(rules.decks, "s3cret", number)
        held = [card for hand in game.hands for card in hand.cards]
        assert Counter(held) == Counter(players[: len(held)])
        assert game.dealer.cards == dealer[: len(game.dealer.cards)]
        assert Counter(game.all_cards()) == Counter(DECK * rules.decks)
        assert (game.seats[1].stake, game.log.count(SHUFFLE)) == (0, 1)
        assert final_view(game.rules, game.log).hands == game.view().hands
        assert follows(rules.decks, "s3cret", number, game.log)
        assert not follows(rules.decks, "s3cret", number + 1, game.log)


def test_a_log_with_another_hole_card_does_not_follow():
    game = table(Rules())
    deal(game)
    game.act("stand")
    other = TurnedOver(next(card for card in DECK if card not in game.dealer.cards))
    log = [other if isinstance(event, TurnedOver) else event for event in game.log]
    assert not follows(4, "s3cret", 1, log)


def test_the_coach_knows_that_every_deal_is_from_new_decks_whatever_the_rules_say():
    game = BlackjackGame(Rules(decks=1), DuplicateShoe(1, "s3cret"))
    game.sit()
    sight = fresh = Sight.fresh(game.rules)
    for _ in range(15):
        deal(game)
        if game.turn:
            assert advise(game.view(), sight) == advise(game.view(), fresh)
            game.act("stand")
        sight = sight.after(game.rules, game.log)


def test_a_stored_contest_keeps_its_deals_and_no_view_holds_the_secret():
    assert write_cards(dealt(1, "s3cret", 1)[0][:6]) == "6D 3C 2D QS TS 7C"
    assert dealt(1, "s3cret", 11) != dealt(1, "1s3cret", 1) != dealt(1, "s3cret", 1)
    game = table(HOUSE)
    deal(game)
    assert "s3cret" not in repr(game.view())


def test_every_card_is_equally_likely_in_every_place():
    seen = Counter(cell for n in range(2600) for cell in enumerate(map(str, shuffled(1, "x", n))))
    chi_square = sum((seen[at, card.code] - 50) ** 2 for at in range(52) for card in DECK) / 50
    assert chi_square == pytest.approx(51 * 52, abs=4 * (2 * 52 * 52) ** 0.5)


def test_the_same_shoes_differ_only_by_the_cards_left_on_the_table():
    whole, short = Shoe(2, SameShoes(2, "x")), Shoe(2, SameShoes(2, "x"))
    first = list(whole.cards)
    out = [short.draw() for _ in range(5)]
    whole.shuffle()
    short.shuffle()
    assert Counter(short.cards + out) == Counter(whole.cards) == Counter(DECK * 2)
    rest = iter(whole.cards)
    assert all(card in rest for card in short.cards)
    assert whole.cards != first
