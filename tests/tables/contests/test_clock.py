"""A contest's time: it stops play when it is up, and loses nothing to an outage."""

import threading

import pytest
from django.db import connection

from tables.contests import ranking, services, timekeeping
from tables.models import Entrant, Sitting
from tables.play import clock
from tables.play.moves import StaleMove
from tables.upkeep.chores import SHIFTS
from tests.support.pages import Visitor


def test_time_runs_out_and_the_hand_in_play_stands(new_room, ann):
    room = new_room(minutes=1).join(ann).do("start")
    while not room.state(ann).engine.turn:
        room.move(ann)
    assert room.tick(58).contest.seconds_left == 2
    assert (room.tick(2).board.phase, Sitting.objects.get().stake) == ("decided", 0)
    assert not room.move(ann)


def test_from_the_deadline_nobody_moves_or_enters_though_the_loop_is_late(new_room, ann, bob, wait):
    room = new_room(minutes=1).join(ann).do("start").tick(58)
    wait(30, loop=False)
    with pytest.raises(StaleMove):
        room.move(ann)
    assert "is over" in bob.post(room.url, {"action": "join"}).alert
    assert room.tick().contest.ended_at == room.contest.deadline


def test_a_table_that_is_yet_to_be_closed_deals_no_round_by_its_clock(new_room, ann, bob, wait):
    room = new_room(format="chips").join(ann, bob).do("start")
    room.move(ann, bet=100)
    services.stop(room.token)
    wait(60)
    assert list(Sitting.objects.values_list("rounds", "chips")) == [(0, 1000)] * 2
    assert room.tick().board.phase == "decided"


def test_a_move_on_waking_is_played_though_the_deadline_passed_in_the_sleep(new_room, ann, wait):
    room = new_room(minutes=1).join(ann).do("start").tick(20)
    wait(600, loop=False)
    clock.note_outage()
    assert room.move(ann)


@pytest.mark.parametrize("seconds", [3, 3600, -3600])
def test_a_restart_or_a_changed_clock_eats_no_time(new_room, ann, wait, seconds):
    room = new_room(minutes=1).join(ann).do("start").tick(20)
    wait(seconds, loop=False)
    if seconds > 0:
        clock.note_outage()
    assert room.tick().contest.seconds_left == 40
    assert room.tick(10).play_out(ann).board.lines[0].seconds == 30


def test_a_busy_server_is_no_outage(new_room, ann, wait):
    room = new_room(minutes=1).join(ann).do("start").tick(20)
    wait(15, loop=False)
    assert (room.tick().contest.seconds_left, Entrant.objects.get().paused) == (25, 0)


def test_the_clocks_chore_ranks_and_seats_nobody_and_shares_no_thread_with_what_does(
    new_room, ann, bob
):
    over, late = new_room(minutes=1).join(ann).do("start"), new_room().join(ann).do("start")
    services.enter(late.token, bob.player)
    over.wait(60)
    timekeeping.apply_due()
    assert (over.board.phase, late.board.line_of(bob.player).table) == ("counting", None)
    timekeeping.finish_due()
    assert (over.board.phase, late.board.line_of(bob.player).playing) == ("decided", True)
    shift = {chore.work: name for name, chores in SHIFTS.items() for chore in chores}
    assert shift[timekeeping.apply_due] != shift[timekeeping.finish_due]


def test_a_guest_who_joins_during_the_start_seats_nobody_in_their_own_transaction(
    new_room, ann, transactional_db, monkeypatch
):
    room = new_room().join(ann)
    with monkeypatch.context() as slow:
        slow.setattr(services, "seat_entrants", lambda contest: None)
        room.do("start")
    seen = []

    def look_from_outside(run, sql, *more):
        if sql.startswith('INSERT INTO "tables_table"'):
            other = threading.Thread(target=lambda: seen.append(count_entrants()))
            other.start()
            other.join()
        return run(sql, *more)

    def count_entrants():
        try:
            return Entrant.objects.count()
        finally:
            connection.close()

    with connection.execute_wrapper(look_from_outside):
        zed = Visitor().post(room.url, {"action": "join", "name": "Zed"})
    assert (seen, zed.url.startswith("/tables/")) == ([2, 2], True)


def test_the_loop_finishes_a_start_and_an_end_that_were_cut_short(new_room, ann, monkeypatch):
    room = new_room().join(ann)
    for module, step, action, phase in (
        (services, "seat_entrants", "start", "playing"),
        (ranking, "decide", "end", "counting"),
    ):
        with monkeypatch.context() as killed:
            killed.setattr(module, step, lambda contest: None)
            assert room.do(action).board.phase == phase
        assert room.tick().board.lines[0].table
    assert room.board.phase == "decided"


def test_a_contest_that_nobody_starts_lapses(new_room, wait):
    room = new_room()
    for days, phase in ((29, "gathering"), (2, "cancelled")):
        wait(days * 24 * 3600)
        timekeeping.end_abandoned()
        assert room.tick().board.phase == phase


@pytest.mark.parametrize(
    ("days", "meanwhile", "phase"),
    [
        (1, "", "decided"),
        (1, "move", "playing"),
        (7, "restart", "playing"),
        (30, "restart", "decided"),
    ],
)
def test_a_vanished_entrant_holds_a_contest_open_for_a_day_that_they_had(
    new_room, ann, bob, wait, days, meanwhile, phase
):
    room = new_room().join(ann, bob).do("start").play_out(ann)
    wait(days * 24 * 3600 + 600)
    if meanwhile == "move":
        room.move(bob)
    elif meanwhile:
        clock.note_outage()
    timekeeping.end_abandoned()
    assert room.tick().board.phase == phase


def test_an_outage_is_left_out_of_the_time_of_just_those_who_sat_through_it(
    new_room, ann, bob, new_player, wait
):
    cy = new_player("Cy")
    room = new_room(race="on").join(ann, cy).do("start").tick(10)
    wait(3600, loop=False)
    clock.note_outage()
    room.join(bob)  # These two are quicker than the restarted server's loop.
    while room.move(cy):
        pass
    room.tick().tick(20).play_out(ann, bob)
    times = [(line.name, line.seconds) for line in room.board.lines]
    assert times == [("Cy", 10), ("Bob", 20), ("Ann", 30)]


def test_those_whom_the_end_cuts_off_are_timed_to_it_and_not_to_their_tables_closing(new_room, ann):
    room = new_room().join(ann).do("start").tick(10)
    while not Sitting.objects.get().rounds:
        room.move(ann)
    services.stop(room.token)
    assert room.tick(8).board.lines[0].seconds == 10
