"""The door, the scoreboard, reactions and computer neighbours."""

import pytest
from django.db import connection

from gameplay.log import decisions
from tables.common.refusals import Refused
from tables.models import Result, Round, Sitting, Table
from tables.play import neighbours, services
from tests.support.pages import Visitor

pytestmark = pytest.mark.usefixtures("audited", "wait")


def test_a_locked_door_keeps_newcomers_out_but_not_those_who_were_here(
    ann, bob, sit, press, new_player
):
    sit()
    with pytest.raises(Refused, match="Only the host"):
        press(bob, "lock")
    press(ann, "lock")
    late = new_player().get(ann.url)
    assert "locked" in late.post(data={"action": "join"}).alert
    assert "locked" in Visitor().get(ann.url).text
    press(bob, "leave")
    press(bob, "join")
    press(ann, "unlock")
    assert press(late, "join").table.seated == 3


def test_the_code_changes_once_for_each_press_and_expires_with_the_table(ann, bob, sit, press, now):
    sit()
    old, step = now().table.code, now().host.step
    new = press(ann, "new_code").table.code
    with pytest.raises(services.StaleMove):
        services.play(ann.table.token, ann.player, services.Move("new_code", 0, step))
    assert old != new == now().table.code
    press(ann, "leave")
    assert press(bob, "leave").table.code is None
    assert press(bob, "join").table.code not in (None, old, new)


def test_the_host_lists_and_unlists_the_table(ann, sit, press):
    sit()
    assert [press(ann, move).table.listed for move in ("list", "list", "unlist")] == [1, 1, 0]


@pytest.mark.parametrize("dodge", ["leave", "leave join"])
def test_leaving_does_not_dodge_a_removal(ann, bob, sit, press, dodge):
    sit()
    target = Sitting.objects.get(seat=2).pk
    for move in dodge.split():
        press(bob, move)
    assert press(ann, "remove", target=target).table.seated == 1
    with pytest.raises(Refused, match="removed you"):
        services.enter(ann.table.token, bob.player)


def test_two_guests_cannot_share_a_name_at_one_table(ann):
    table = ann.open(seats=4).url
    answers = [Visitor().post(table, {"action": "join", "name": n}).alert for n in ("Ann", "ANN")]
    assert (answers[0], "has that name" in answers[1]) == ("", True)


@pytest.mark.parametrize("seats", [2, 4])
def test_a_guest_who_has_lost_their_browser_is_told_the_way_back_in(ann, press, now, seats):
    table, join = ann.open(seats=seats).url, {"action": "join", "name": "Di"}
    assert "old seat" not in Visitor().get(table).text
    Visitor().post(table, join)
    assert "Ask the host to remove your old seat" in (di := Visitor().post(table, join)).text
    press(ann, "remove", target=now().seated[1].sitting_id)
    assert "deal" in di.post(table, join).buttons
    assert [one.name for one in now().seated[1:]] == ["Di"]


def test_the_scoreboard_counts_fresh_stakes_and_keeps_those_who_left(ann, bob, sit, press):
    sit("T T T 9 6 7")
    press(ann, "10")
    scores = press(bob, "50").scoreboard
    assert [score.net for score in scores] == [0, 0]  # A stake in play is not yet lost.
    press(ann, "stand")
    press(bob, "stand")
    for move, gone, buy_ins in (("leave", True, 1), ("join", False, 2)):
        lines = [(s.name, s.net, s.gone, s.buy_ins) for s in press(bob, move).scoreboard]
        assert lines == [("Ann", 10, False, 1), ("Bob", -50, gone, buy_ins)]
    press(bob, "leave")
    services.forget(ann.table.token, bob.player)
    assert "Bob" not in Table.objects.get().state


def test_reactions_are_fixed_and_use_up_no_form(ann, sit, press, wait):
    sit()
    step = press(ann, "react", reaction="wow").host.step
    assert press(ann, "react", reaction="nice").host.reaction == "wow"
    wait(1)
    host = press(ann, "react", reaction="nice").host
    assert (host.reaction, host.step) == ("nice", step)
    with pytest.raises(Refused):
        press(ann, "react", reaction="<b>anything</b>")


def test_computers_play_basic_strategy_and_leave_no_result(ann, press):
    ann.open("T 6 T 9  6 5 T 8  4 K", neighbours=2)
    state = press(ann, "20")
    assert [(d.seat, d.action) for d in decisions(state.engine.log)] == [
        (1, "hit"),
        (1, "stand"),
        (2, "double"),
    ]
    assert (state.engine.turn.seat, state.table.deadline) == (3, None)
    assert [score.name for score in press(ann, "stand").scoreboard] == ["Ann"]
    assert (Round.objects.get().computers, Result.objects.get().net) == ("12", 20)


def test_a_computer_gives_up_its_seat_between_rounds_and_gets_it_back(ann, bob, press):
    bob.get(ann.open(seats=3, neighbours=2).url)
    assert len(press(bob, "join").computers) == 1
    assert len(press(bob, "leave").computers) == 2


def test_a_friend_who_comes_in_mid_round_gets_none_of_the_computers_hand(ann, bob, press):
    bob.get(ann.open("T T T  T 9 7", seats=2, neighbours=1).url)
    press(ann, "10")
    state = press(bob, "join")
    assert state.view().seats[1].chips == 1000
    assert (bob.get().number("chips"), bob.cards()) == (1000, "")
    state = press(ann, "stand")
    assert (state.engine.seats[1].chips, state.computers, Result.objects.count()) == (1000, [], 1)


def test_a_table_of_one_seat_cannot_be_listed(ann, press):
    assert not press(ann.open(), "list").table.listed


def test_a_host_removes_nobody_from_another_table(ann, bob, press):
    press(bob.open(seats=2), "leave")
    elsewhere = Sitting.objects.get()
    with pytest.raises(Refused, match="already gone"):
        press(ann.open(seats=2), "remove", target=elsewhere.pk)


@pytest.mark.django_db(transaction=True)
def test_the_first_guest_after_a_restart_waits_for_the_chart_with_no_lock_held(ann, monkeypatch):
    table, study, held = ann.open(seats=3, neighbours=2).url, neighbours.study, []
    monkeypatch.setattr(neighbours, "_charts", {})
    monkeypatch.setattr(
        neighbours, "study", lambda rules: held.append(connection.in_atomic_block) or study(rules)
    )
    Visitor().post(table, {"action": "join", "name": "Zed"})
    assert (held, Table.objects.get().seated) == ([False], 2)
