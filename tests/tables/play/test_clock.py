"""No clock runs out on time that a player did not have, and a late move is told the truth."""

import pytest

from tables.models import Sitting
from tables.play import clock

pytestmark = pytest.mark.usefixtures("audited", "wait")
DAY = int(clock.IDLE.total_seconds())


@pytest.fixture
def awake(wait):
    """Lets some seconds pass with a pulse, but with the rest of the loop too busy to turn."""

    def run(seconds):
        clock.pulse()
        for _ in range(seconds):
            wait(1, loop=False)
            clock.pulse()

    return run


@pytest.fixture
def dealt(ann, bob, sit):
    sit("2 T T 3 8 7 2 " * 2)
    bob.play("10")
    ann.play("10")
    clock.pulse()


@pytest.mark.parametrize("asleep", [28, 600, 3 * DAY])
@pytest.mark.parametrize("first_to_wake", ["pulse", "loop", "move"])
def test_a_frozen_server_stands_no_hand(ann, dealt, wait, awake, now, asleep, first_to_wake):
    awake(5)
    wait(asleep, loop=first_to_wake == "loop")
    if first_to_wake == "pulse":
        clock.pulse()
    assert ann.play("hit").cards() == "2S 3S 2D"
    awake(29)
    wait(0)
    assert [one.away for one in now().seated] == [False, False]
    awake(1)
    wait(0)
    assert [one.away for one in now().seated] == [True, False]


def test_a_time_read_just_before_the_pulse_woke_sees_the_outage(wait, now, dealt):
    before = now().now
    wait(600, loop=False)
    read = now().now
    wait(0.01, loop=False)
    clock.pulse()
    assert clock.outage_between(before, read)


def test_a_busy_server_is_no_outage(dealt, wait, awake, now):
    awake(100)
    wait(0)
    assert now().host.away


def test_a_table_is_idle_only_after_a_day_that_its_players_had(sit, wait, awake):
    sit()
    clock.pulse()
    wait(2 * DAY)
    awake(DAY - 1)
    wait(0)
    assert Sitting.objects.filter(ended_at=None).count() == 2
    awake(1)
    wait(0)
    assert Sitting.objects.filter(ending="idle").count() == 2


def test_a_server_that_restarts_every_day_closes_a_table_after_a_week(sit, wait):
    sit()
    for _ in range(7):
        assert Sitting.objects.filter(ended_at=None).count() == 2
        wait(DAY - 3600, loop=False)
        clock.note_outage()
        wait(3600)
    assert Sitting.objects.filter(ending="idle").count() == 2


def test_its_players_first_have_a_quarter_of_an_hour_to_come_back(ann, sit, wait):
    sit()
    wait(10 * DAY, loop=False)
    clock.note_outage()
    wait(899)
    assert "take_back" in ann.get().play("10").buttons


def test_an_outage_is_not_time_spent_away(ann, sit, press, wait, now):
    sit("K 9 Q 8 " * 4)
    press(ann, "10")
    wait(30)
    press(ann, "stand")
    wait(600, loop=False)
    clock.note_outage()
    for move in ["10", "stand", "10", "stand"]:
        press(ann, move)
    assert len(now().seated) == 2


def test_whoever_sits_down_late_misses_the_deal_but_is_not_away(ann, sit, new_player, wait, now):
    sit()
    ann.play("10")
    wait(25)
    new_player().get(ann.url).play("join")
    wait(5)
    assert [(one.dealt_in, one.away) for one in now().seated] == [(1, 0), (0, 1), (0, 0)]


def test_each_kind_of_stale_move_is_told_what_happened(ann, bob, sit, wait):
    sit("T T 9 8 " * 2)
    late_bet, bet = bob.form("deal"), ann.form("deal")
    take_back = ann.post(data=bet).form("take_back")
    assert "already played" in ann.post(data=bet).text
    wait(30)
    assert "dealt before your bet arrived" in bob.post(data=late_bet).text
    assert "before you could take your bet back" in ann.post(data=take_back).text
    hit = ann.form("hit")
    wait(30)
    ann.get().play("back")
    assert "Time ran out before that move arrived" in ann.post(data=hit).text
    assert "out of date" in ann.post(data=bet).text
    assert "already have a seat" in ann.post(data={"action": "join"}).text
    assert "You have no seat" in ann.play("leave leave").post(data=bet).text
