"""Homework: a Skill contest that is open until a date."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tables.accounts import services as accounts
from tables.contests import services, timekeeping
from tables.models import Contest, Player
from tables.play import admission, clock
from tables.play import services as play
from tables.play.moves import StaleMove
from tests.support.dates import in_days

DAY = 24 * 3600


@pytest.fixture
def homework(new_room):
    return new_room(closes=in_days(7))


@pytest.fixture
def new_year(wait):
    wait((datetime(2030, 1, 1, tzinfo=UTC) - timezone.now()).total_seconds(), loop=False)


def test_it_opens_at_once_and_outlasts_everyone_who_finishes(homework, ann, bob, wait):
    assert homework.tick(4).board.phase == "playing"
    assert "Nobody has begun" in homework.host.text
    assert homework.join(ann).play_out(ann).board.phase == "playing"
    wait(6 * DAY)
    homework.join(bob).play_out(bob)
    wait(DAY)
    assert homework.tick().ranking() == [(1, "Ann"), (1, "Bob")]
    assert homework.contest.ended_at == homework.contest.closes_at


def test_a_guest_takes_it_up_after_months(new_room, wait):
    room = new_room(closes=in_days(300))
    room.move(pupil := room.guest("Pia"))
    wait(200 * DAY)
    timekeeping.end_abandoned()
    accounts.sweep()
    assert Player.objects.filter(pk=pupil.player.pk).exists()
    assert room.play_out(pupil).board.lines[0].rounds == 5


def test_leaving_keeps_the_place(homework, ann):
    homework.join(ann)
    assert "leave" not in ann.buttons
    assert "for good" not in ann.get(f"{ann.url}?ask=leave").text
    ann.post(data=ann.form("deal") | {"action": "leave", "confirmed": 1})
    assert "Your place is kept" in ann.text
    assert homework.play_out(ann).board.lines[0].rounds == 5


def test_it_is_not_one_of_a_players_open_games(homework, ann, monkeypatch):
    monkeypatch.setattr(admission, "MAX_OPEN_SITTINGS", 1)
    homework.join(ann)
    assert ann.post("/tables/new/").url.startswith("/tables/")
    assert "deal" in ann.buttons


def test_a_server_that_was_down_at_the_date_takes_nothing_after_it(homework, ann, bob, wait):
    date = homework.join(ann).contest.closes_at
    while not (homework.state(ann).engine.turn and homework.board.lines[0].rounds):
        homework.move(ann)
    finished = homework.board.lines[0].rounds
    wait(9 * DAY, loop=False)
    clock.note_outage()
    with pytest.raises(StaleMove, match="closed"):
        homework.move(ann)
    assert "has closed" in bob.post(homework.url, {"action": "join"}).alert
    moved = homework.host.post(f"{homework.url}date/", {"closes": in_days(1)})
    assert "can no longer be moved" in moved.alert
    assert homework.tick().contest.ended_at == date
    assert [(line.rank, line.rounds) for line in homework.board.lines] == [(1, finished)]


def test_an_outage_does_not_move_the_date_but_the_host_can(homework, ann, wait):
    date = homework.join(ann).contest.closes_at
    wait(DAY, loop=False)
    clock.note_outage()
    assert homework.tick(4).contest.closes_at == date
    assert ann.post(f"{homework.url}date/", {"closes": in_days(9)}).status == 403
    homework.host.post(f"{homework.url}date/", {"closes": in_days(9)})
    wait(8 * DAY)
    services.close_if_due(homework.token)  # As a loop would that had read the old date.
    assert homework.tick().move(ann)


def test_the_loop_does_no_more_for_open_homework_than_for_none(new_room, ann, wait):
    def turn():
        wait(5, loop=False)
        with CaptureQueriesContext(connection) as queries:
            for chore in (timekeeping.apply_due, timekeeping.finish_due, play.apply_due):
                chore()
        return [query["sql"].split()[0] for query in queries]

    idle = turn()
    for _ in range(3):
        new_room(closes=in_days(7)).join(ann).move(ann)
    assert turn() == idle == ["SELECT"] * 3


def test_an_entrant_whom_a_restart_left_unseated_gets_a_table(homework, ann):
    services.enter(homework.token, ann.player)
    assert ann.get(homework.url).url.startswith("/tables/")


def test_closing_it_early_makes_that_its_date(homework, ann):
    contest = homework.join(ann).do("end").contest
    assert (contest.phase, contest.closes_at) == ("decided", timezone.now())


def test_no_pupil_inherits_it(homework, ann):
    accounts.delete_account(homework.join(ann).host.player)
    assert ann.post(homework.url, {"action": "end", "confirmed": 1}).status == 403


def test_a_form_sent_twice_sets_it_once(ann):
    form = {"closes": in_days(7), "once": "x"}
    assert ann.post("/contests/new/", form).url == ann.post("/contests/new/", form).url


@pytest.mark.parametrize(
    ("zone", "hour", "shown"),
    [("", 8, "17:00 JST"), ("Europe/Paris", 15, "17:00 CEST"), ("Asia/Dubai", 13, "17:00 UTC+04")],
)
def test_a_date_is_in_the_browsers_zone_or_the_sites(new_year, ann, settings, zone, hour, shown):
    settings.TIME_ZONE = "Asia/Tokyo"
    assert "Time zone: Asia/Tokyo" in ann.get("/contests/new/").text
    ann.post("/contests/new/", {"closes": "2030-06-01T17:00", "zone": zone})
    assert Contest.objects.get().closes_at == datetime(2030, 6, 1, hour, tzinfo=UTC)
    assert f"Sat 1 Jun 2030, {shown}" in ann.text
    assert ann.get(f"{ann.url}date/").page.select_one("#id_closes")["value"] == "2030-06-01T17:00"


@pytest.mark.parametrize(
    ("form", "why"),
    [
        ({"format": "chips"}, "Homework is a Skill contest"),
        ({"minutes": 5}, "no time limit"),
        ({"race": "on"}, "cannot be a race"),
        ({"closes": "2029-12-31T12:00"}, "has passed"),
        ({"closes": "0001-01-01T00:00"}, "has passed"),
        ({"closes": "2031-01-03T12:00"}, "more than a year"),
        ({"closes": "9999-12-31T23:59"}, "more than a year"),
        ({"closes": "2030-03-31T02:30"}, "clocks change"),
        ({"closes": "2030-10-27T02:30"}, "clocks change"),
        ({"closes": "2030-06-01"}, "a date and a time"),
        ({"closes": "Friday at 5:00"}, "a date and a time"),
        ({"zone": "Mars/Olympus"}, "does not know your browser's time zone"),
    ],
)
def test_what_makes_no_sense_is_refused(new_year, ann, form, why):
    ann.post("/contests/new/", {"closes": "2030-06-01T17:00", "zone": "Europe/Paris"} | form)
    assert why in ann.alert
    assert not Contest.objects.exists()


def test_it_can_be_a_year_off(new_room):
    assert new_room(closes=in_days(365)).contest.closes_at - timezone.now() > timedelta(days=364)
