"""Drills across midnight and across weeks, as the pages tell it, far from the time zone UTC."""

import re
from datetime import date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from tables.models import Memory
from tests.support.groups import as_member, new_group
from tests.support.work import answer_tags, set_exercise
from tests.tables.learn.pupil import Pupil, tag, wrong_tag


@pytest.fixture(params=["America/New_York", "Pacific/Auckland"])
def at(request, settings, monkeypatch):
    """`at("2027-03-01 23:59")` sets the clock, in a zone whose midnight is not UTC's."""
    settings.TIME_ZONE = request.param
    settings.SESSION_COOKIE_AGE = 10**9  # Nobody is logged out by the jump to these dates.

    def set_clock(local):
        moment = datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(request.param))
        monkeypatch.setattr(timezone, "now", lambda: moment.astimezone(ZoneInfo("UTC")))

    set_clock("2027-03-01 12:00")
    return set_clock


@pytest.fixture
def pupil(at, ann):
    return Pupil(ann.player)


def due(pupil):
    """How many card values the path says are due."""
    found = re.search(r"Card values (\d+) due", pupil.get("/learn/").text)
    return int(found[1]) if found else 0


def accuracy_by_day(pupil):
    table = pupil.get("/learn/progress/?of=tags").page.select_one("table")
    return [" ".join(row.stripped_strings) for row in table.select("tbody tr")]


def test_a_drill_across_midnight_puts_each_answer_on_its_own_day(at, pupil):
    at("2027-03-01 23:59:59")
    pupil.start("tags", length=10)
    for _ in range(4):
        pupil.answer(wrong_tag(pupil)).go_on()
    drill = pupil.url
    at("2027-03-02 00:00:00")
    assert "You stopped at 4 of 10" in pupil.get("/learn/").text
    pupil.get(drill).finish(tag)
    assert accuracy_by_day(pupil) == ["1 Mar 0%", "2 Mar 100%"]
    assert "10 answers on 2 days" in pupil.text
    assert due(pupil) == 4


def test_the_first_and_last_minutes_of_a_day_are_one_day_practised(at, pupil):
    for time, answer in (("00:00", wrong_tag), ("23:59", tag)):
        at(f"2027-03-01 {time}")
        pupil.start("tags", length=10).finish(answer)
    assert accuracy_by_day(pupil) == ["1 Mar 50%"]
    assert "20 answers on 1 day" in pupil.text


def test_what_is_known_falls_due_at_midnight_and_then_less_and_less_often(at, pupil, monkeypatch):
    # FSRS scatters its intervals, and the ten values would then fall due on different days.
    monkeypatch.setattr("tables.learn.schedule._FSRS.enable_fuzzing", False)
    days = [date(2027, 3, 1)]
    for _ in range(2):  # The clocks change on the way, in both zones.
        at(f"{days[-1]} 20:00")
        pupil.start("tags", length=10).finish(tag)
        days.append(timezone.localdate(Memory.objects.earliest("due").due))
        at(f"{days[-1] - timedelta(days=1)} 23:59:59")
        assert "Card values ✓ Known" in pupil.get("/learn/").text
        at(f"{days[-1]} 00:00:00")
        assert due(pupil) == 10
    first, second = (later - earlier for earlier, later in pairwise(days))
    assert timedelta(days=7) <= first < second / 2
    assert len(accuracy_by_day(pupil)) == 2


def test_weeks_away_forget_nothing_and_leave_a_drill_as_it_was(at, pupil):
    pupil.start("tags", length=10).finish(tag)
    drill = pupil.start("tags", length=20).answer(tag(pupil)).url
    card = pupil.page.select_one("[data-card]")["data-card"]
    at("2027-04-05 09:00")
    assert "Card values 10 to go over again" in pupil.get("/learn/").read(".next")
    assert "10 of 10 values known" in pupil.get("/learn/tags/").text
    assert pupil.get(drill).page.select_one("[data-card]")["data-card"] == card
    pupil.finish(tag)
    assert due(pupil) == 0
    assert accuracy_by_day(pupil) == ["1 Mar 100%", "5 Apr 100%"]
    # The question that waited five weeks counts for 30 seconds, among 19 answers that day.
    assert pupil.page.select("table")[1].select("tbody td")[-1].text == "1.6"


def test_a_groups_exercise_is_late_if_its_last_answer_comes_after_its_date(at, ann):
    group = new_group(ann.player, ["Cy Young", "Di Prince"])
    work = set_exercise(ann, group, closes="2027-03-08T23:59")
    cy, di = (as_member(group, name) for name in ("Cy Young", "Di Prince"))
    at("2027-03-08 23:58")
    answer_tags(cy, work, True, True, False)
    answer_tags(di, work, True, True)
    at("2027-03-09 00:01")
    assert "Overdue: 2 of 3 done" in di.get("/").text
    answer_tags(di, work, False)
    assert "it is late" in di.get(f"{di.url}?result").text
    at("2027-03-29 12:00")
    assert "2 of 3 right, late" in di.get(group.url).text
    assert "2 of 3 right" in cy.get(group.url).text
    assert "late" not in cy.text
    assert accuracy_by_day(di) == ["8 Mar 100%", "9 Mar 0%"]
    assert accuracy_by_day(cy) == ["8 Mar 66.67%"]
