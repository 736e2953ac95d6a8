"""Requests that arrive together, each on its own thread and connection."""

from functools import partial

import pytest

from tables.models import Game, Player, Result
from tests.support.pages import HTMX, Visitor
from tests.support.server import PASSWORD

pytestmark = pytest.mark.usefixtures("at_once", "audited")


@pytest.mark.parametrize(("move", "cards", "chips"), [("hit", 3, 990), ("double", 3, 980)])
def test_the_same_form_eight_times_plays_one_move(ann, at_once, move, cards, chips):
    ann.open("2 T 3 9 2 2 2")
    tabs = [Visitor(ann.player) for _ in range(8)]
    for action in ("deal", move):
        form = ann.get().form(action)
        at_once([partial(tab.post, ann.url, form, headers=HTMX) for tab in tabs])
        assert {tab.status for tab in tabs} == {200}
        assert sum("already played" in tab.text for tab in tabs) == 7
    assert (len(ann.get().cards().split()), ann.number("chips")) == (cards, chips)


def test_simultaneous_bets_all_count(ann, new_player, at_once):
    ann.open("2 3 4 5 6 7 8 9", seats=7)
    players = [ann, *(new_player().get(ann.url).play("join") for _ in range(6))]
    at_once([partial(player.play, "10") for player in players])
    assert [len(player.get().cards().split()) for player in players] == [2] * 7


def test_a_race_for_the_last_seat_has_one_winner(ann, new_player, at_once):
    ann.open(seats=2)
    rivals = [new_player().get(ann.url) for _ in range(6)]
    at_once([partial(rival.post, data=rival.form("join")) for rival in rivals])
    assert sorted(rival.alert for rival in rivals) == ["", *["Every seat is taken."] * 5]
    assert Game.objects.count() == 2


def test_one_player_at_many_tables_keeps_one_run_of_rounds(ann, at_once):
    tabs = [Visitor(ann.player).open("T T 9 8 " * 3) for _ in range(6)]
    at_once([partial(tab.play, "10 stand " * 3) for tab in tabs])
    assert sorted(Result.objects.values_list("serial", flat=True)) == list(range(1, 19))


def test_a_race_for_a_name_has_one_winner(at_once):
    names = ["zoë", "Zoë", "ZOË", "zoË"]
    forms = [{"username": name, "password1": PASSWORD, "password2": PASSWORD} for name in names]
    rivals = at_once([partial(Visitor().post, "/accounts/signup/", form) for form in forms])
    assert sorted(rival.alert for rival in rivals) == ["", *["That name is taken."] * 3]
    assert Player.objects.count() == 1
