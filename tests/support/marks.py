"""A group's contests, played through the services."""

from datetime import timedelta

from django.utils import timezone

from gameplay import Rules
from tables.contests import services as contests
from tables.contests.seating import seat_entrants
from tables.models import Contest
from tests.support.activity import play_rounds


def open_for(group, days=None, rules=None, format="skill", rounds=5, **settings):
    """A contest of `group`, or homework that closes in so many `days`."""
    closes = days and timezone.now() + timedelta(days=days)
    draft = Contest(group=group, format=format, rounds=rounds, closes_at=closes, **settings)
    draft.rules = rules or Rules()
    return contests.open_contest(draft, group.hosts.earliest("pk"))


def take_part(contest, rounds, choose=max):
    """Each member named in `rounds` enters and plays that many. By default they always stand."""
    for name in rounds:
        contests.enter(contest.token, contest.group.roster.get(name=name).player)
    contests.start(contest.token)
    seat_entrants(contest)
    for name, played in rounds.items():
        table = contest.entrants.get(member__name=name).sitting.table
        if table.sittings.filter(ended_at=None):
            play_rounds(table, played, choose)
    contest.refresh_from_db()
    return contest


def hold_for(group, rounds, **settings):
    """An ended contest of `group`. At Skill, more `rounds` rank higher whatever the cards."""
    contest = take_part(open_for(group, **settings), rounds)
    contests.end(contest.token)
    contest.refresh_from_db()
    return contest
