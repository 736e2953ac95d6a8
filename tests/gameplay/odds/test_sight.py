"""The sight against the engine's own hidden cards."""

import random

import pytest

from gameplay import Action, Rules, Shoe
from gameplay.counting import HI_LO, Count
from gameplay.log import SHUFFLE
from gameplay.sight import Sight
from tests.gameplay.odds.brute_force import counts_of
from tests.gameplay.odds.histories import deal, open_table, play_at_random
from tests.support.games import turned_over

CASINO = Rules(decks=1)


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        (CASINO, 1),
        (CASINO, 7),
        (Rules.named("house", decks=2, split=True, surrender=True), 2),
        (Rules.named("house", decks=1, split=True, cut_card=90), 3),
        (Rules.named("house", decks=1, cut_card=50), 1),
    ],
)
def test_the_unseen_cards_are_the_shoe_and_the_cards_never_shown(rules, seats):
    rng = random.Random(seats)
    game, sight = open_table(rules, Shoe(rules.decks, rng), seats), Sight.fresh(rules)
    buried = []
    for _ in range(400):
        deal(game)
        hole = game.dealer.cards[1]
        while game.turn:
            now = sight.during(rules, game.log)
            hidden = [hole] if SHUFFLE in game.log else [hole, *buried]
            assert now.sight.unseen == counts_of(game.shoe.cards + hidden)
            assert now.sight.shoe == len(game.shoe)
            assert now.hole[hole.points - 1] > 0
            play_at_random(game, rng, daring=5)
        if SHUFFLE in game.log:
            buried = []
        if game.shoe.hopper and not turned_over(game.log):
            buried.append(hole)
        sight = sight.after(rules, game.log)
        assert (sight.unseen, sight.shoe) == (counts_of(game.shoe.cards + buried), len(game.shoe))
        assert sight.not_ace + sight.not_ten + bool(sight.carried) <= len(buried)
        assert Sight.read(sight.write()) == sight
        assert len(sight.write()) < 250


def test_the_stored_text():
    text = "unseen=1,0,3,3,1,0,3,1,1,8 shoe=9 not_ace=4 not_ten=1 carried=0,0,0.5,0,1,0,0,1,0,0.25"
    sight = Sight((1, 0, 3, 3, 1, 0, 3, 1, 1, 8), 9, 4, 1, (0, 0, 0.5, 0, 1, 0, 0, 1, 0, 0.25))
    assert (Sight.read(text), sight.write()) == (sight, text)
    assert Sight.fresh(CASINO).write() == "unseen=4,4,4,4,4,4,4,4,4,16 shoe=52"


@pytest.mark.parametrize(("up", "checked"), [("KH", (1, 0)), ("AH", (0, 1)), ("9H", (0, 0))])
def test_a_buried_card_is_known_to_have_passed_the_check(up, checked):
    game = open_table(CASINO, Shoe.stacked(f"TS {up} 6D 5C TD", 1))
    deal(game)
    game.act(Action.HIT)
    sight = Sight.fresh(CASINO).after(CASINO, game.log)
    assert (sight.not_ace, sight.not_ten, sight.carried) == (*checked, None)
    assert (sum(sight.unseen), sight.shoe) == (48, 47)


def test_the_count_follows_the_cards_on_show():
    game, sight = open_table(CASINO, Shoe.stacked("2S 6H 3D KC 8D", 1)), Sight.fresh(CASINO)
    assert HI_LO.count(CASINO, sight) == Count(0, 0)
    deal(game)
    assert HI_LO.count(CASINO, sight, game.log) == Count(3, 3 * 52 / 49)
    game.act(Action.STAND)
    assert HI_LO.count(CASINO, sight.after(CASINO, game.log)) == Count(2, 2 * 52 / 47)


def test_cards_on_the_table_count_in_the_next_shoe():
    game = open_table(CASINO, Shoe.stacked("2S 6H 3D KC", 1))
    game.shoe.hopper, game.shoe.cards = game.shoe.cards[:-4], game.shoe.cards[-4:]
    sight = Sight(counts_of(game.shoe.cards), 4)
    deal(game)
    assert HI_LO.count(CASINO, sight, game.log) == Count(3, 3 * 52 / 49)
    assert sight.during(CASINO, game.log).hole == (0,) * 9 + (1,)


def test_campus_starts_afresh_at_every_deal():
    rules = Rules.named("campus", decks=1)
    game, sight = open_table(rules, Shoe.stacked("2S KC 3D 6H", 1)), Sight.fresh(rules)
    deal(game)
    assert HI_LO.count(rules, sight, game.log).running == 3
    game.act(Action.STAND)
    assert sight.after(rules, game.log) == sight
