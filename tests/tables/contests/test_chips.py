"""Contests at shared tables, won by chips."""

from itertools import groupby

import pytest

from tables.contests import services
from tables.models import Result, Table
from tests.factories import PlayerFactory


@pytest.mark.parametrize(
    ("entrants", "rules", "tables"),
    [
        (1, {}, [1]),
        (7, {}, [7]),
        (8, {}, [4, 4]),
        (16, {}, [6, 5, 5]),
        (7, {"game": "house", "decks": 1, "split": "on"}, [4, 3]),
    ],
)
def test_tables_are_filled_evenly(new_room, entrants, rules, tables):
    room = new_room(format="chips", **rules)
    for player in PlayerFactory.create_batch(entrants):
        services.enter(room.token, player)
    room.do("start")
    assert list(Table.objects.order_by("pk").values_list("seated", flat=True)) == tables


def test_those_who_join_together_do_not_choose_their_table_by_it(new_room):
    room = new_room(format="chips")
    for player in PlayerFactory.create_batch(28):
        services.enter(room.token, player)
    in_order_of_joining = [line.table for line in room.do("start").board.entrants]
    assert len(list(groupby(in_order_of_joining))) > len(set(in_order_of_joining)) == 4


def test_the_most_chips_win_and_a_tie_does_not_ride(new_room, ann, bob, stack):
    stack("T T T 9 8 8  " + "K 9 Q 9 8 8  9 K Q 8 9 8 " * 2)
    room = new_room(format="chips").join(ann, bob).do("start")
    room.play_out(ann, bob, action="stand")
    assert [(line.name, line.chips) for line in room.board.lines] == [("Bob", 1040), ("Ann", 970)]
    assert (room.board.phase, Result.objects.count()) == ("decided", 10)


def test_entry_closes_at_the_start_and_nobody_else_sits_at_its_tables(new_room, ann, bob):
    room = new_room(format="chips").join(ann).do("start").join(bob)
    assert "has started" in bob.alert
    table = room.board.lines[0].table_url
    assert "belong to a contest" in bob.post(table, {"action": "join"}).alert


def test_whoever_has_not_bet_in_time_bets_the_minimum_and_is_not_awaited_again(
    new_room, ann, bob, stack
):
    stack("T T T 9 8 7 " * 4)
    room = new_room(format="chips").join(ann, bob).do("start")
    room.move(ann, bet=50)
    room.tick(20)
    assert [hand.stake for hand in room.state(ann).engine.hands] == [50, 2]
    room.move(ann)
    room.move(ann, bet=20)
    assert [hand.stake for hand in room.state(ann).engine.hands] == [2, 20]


def test_a_table_that_everyone_has_left_plays_itself_out(new_room, ann, bob):
    room = new_room(format="chips", turn_seconds=10).join(ann, bob).do("start").tick(52)
    assert (room.board.phase, Result.objects.count()) == ("decided", 10)


def test_a_broke_player_is_out_and_watches(new_room, ann, bob, stack):
    stack("T T T 6 9 8")
    room = new_room(format="chips", game="campus").join(ann, bob).do("start")
    for visitor, bet in ((ann, 1000), (bob, 1), (ann, 0), (bob, 0)):
        room.move(visitor, "stand", bet)
    assert "You are out." in ann.get(room.url).text
    ann.get(ann.page.find("a", string="Watch your table")["href"])
    assert (ann.status, "join" in ann.buttons) == (200, False)
    assert "belong to a contest" in ann.post(data={"action": "join"}).alert
