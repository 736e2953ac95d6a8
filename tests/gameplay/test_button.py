"""The button: who is dealt to first, and who acts first."""

import random

import pytest

from gameplay import BlackjackGame, DamagedData, Rules, Shoe
from gameplay.log import bets, read_log, write_log
from gameplay.replay import final_view
from gameplay.saving import load, save
from tests.support.cases import suited
from tests.support.games import deal, random_move


def table(seats, size=5, cards="9 8 7 6 " * 4):
    game = BlackjackGame(Rules(tie_rides=False), Shoe.stacked(suited(cards)), size, button=True)
    for number in seats:
        game.sit(number=number)
    return game


def play_round(game):
    """Return the seats in the order that they acted."""
    acted = []
    deal(game)
    while game.turn:
        acted.append(game.turn.seat)
        game.act("stand", game.turn.seat)
    return acted


def test_it_moves_on_to_the_next_taken_seat_each_round():
    game = table([2, 3, 5], cards="9 8 7 6 " * 12)
    assert [play_round(game) for _ in range(4)] == [[2, 3, 5], [3, 5, 2], [5, 2, 3], [2, 3, 5]]


def test_the_log_and_the_cards_go_from_it():
    game = table([1, 2], cards="9 8 T 9 8 T  2S 3S 4S 5S 6S 7S")
    play_round(game)
    assert write_log(deal(game).log) == "2:10 1:10 2:2S 1:3S D:4S 2:5S 1:6S D:XX"


def test_it_passes_over_someone_who_goes_broke_and_is_passed_on_by_someone_who_leaves():
    game = table([1, 3, 4], cards="T 6 T T T  9 6 9 9 8")
    game.sit(10, 2)
    play_round(game)
    assert (list(game.seats), game.button) == ([1, 3, 4], 3)
    game.leave(3)
    assert [seat.number for seat in game.in_order()] == [4, 1]
    assert game.button == 4


def test_a_leavers_bet_can_be_made_to_play():
    game = table([1, 2], cards="6 T T 6 9 8")
    game.bet(50, 1)
    seat = game.leave(1, play_bet=True)
    game.bet(10, 2)
    game.deal()
    game.act("stand", 2)
    assert (seat.chips, list(game.seats)) == (950, [2])


@pytest.mark.parametrize("seed", range(5))
def test_random_play_saves_and_replays(seed):
    rng, rules, orders = random.Random(seed), Rules.named("house", split=True), set()
    game = BlackjackGame(rules, Shoe(rules.decks, rng), 4, button=True)
    for _ in range(300):
        random_move(game, rng)
        assert load(save(game), rules).button == game.button
        if game.log:
            assert final_view(rules, game.log).hands == game.view().hands
            orders.add(tuple(bets(game.log)))
    assert any(list(order) != sorted(order) for order in orders)


def test_a_log_whose_bets_do_not_go_round_the_table_is_damaged():
    with pytest.raises(DamagedData):
        final_view(Rules(), read_log("3:10 2:10 1:10 3:2S 2:3S 1:4S D:5S 3:6S 2:7S 1:8S D:XX"))


def test_a_saved_game_may_have_no_button_but_not_one_off_the_table():
    data = save(table([1, 2]))
    with pytest.raises(DamagedData, match="button"):
        load(data | {"button": 6}, Rules())
    del data["button"]
    assert load(data, Rules()).button is None
