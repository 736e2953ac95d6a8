"""The chores that run contests' clocks, end them, and finish what a killed server left undone."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from tables.common import outages
from tables.common.transactions import writing
from tables.contests import ranking, services
from tables.contests.locking import locked
from tables.contests.seating import seat_entrants
from tables.models import Contest, Entrant, Sitting, Table
from tables.play import clock

TICK = timedelta(seconds=2)
"""How often a running contest is stamped, so that a later server can tell when play stopped."""
PAUSE = 3 * TICK
"""A longer gap between stamps is time in which nobody could play."""

log = logging.getLogger(__name__)
_failed: set[str] = set()


def apply_due() -> None:
    """Do what time, or the last entrant's finishing, has made due in each contest under way."""
    undecided = Contest.objects.filter(ranked_at=None).exclude(started_at=None, ended_at=None)
    if not undecided.exists():  # Most of the time, and far cheaper to ask.
        return
    entrants = Entrant.objects.filter(contest=OuterRef("pk"), removed=False)
    playing = Exists(entrants.filter(sitting__isnull=False, sitting__ended_at=None))
    waiting = Exists(entrants.filter(sitting=None, career__player__isnull=False))
    for contest in undecided.annotate(playing=playing, waiting=waiting):
        with _contained(contest):
            _apply_due(contest, contest.playing, contest.waiting)


def end_abandoned() -> None:
    """End contests in which nobody has joined or moved for as long as closes a table."""
    since = timezone.now() - clock.IDLE
    moves = Exists(Table.objects.filter(contest=OuterRef("pk"), active_at__gt=since))
    joins = Exists(Entrant.objects.filter(contest=OuterRef("pk"), joined_at__gt=since))
    # One that has not started may have been set up for next week.
    old = Q(started_at__lte=since) | Q(started_at=None, created_at__lte=since - 29 * clock.IDLE)
    quiet = Contest.objects.filter(old, ~moves, ~joins, ranked_at=None)
    for contest in list(quiet):
        with _contained(contest):
            services.end(contest.token)


@contextmanager
def _contained(contest: Contest) -> Iterator[None]:
    """Run a block for `contest`. A fault of its own is logged once, and holds up no other."""
    try:
        yield
    except Exception as error:
        if outages.cause(error):
            raise
        if contest.token not in _failed:
            _failed.add(contest.token)
            log.exception("Contest %s cannot go on. Run audit.", contest.pk)


def _apply_due(contest: Contest, playing: bool, waiting: bool) -> None:
    """Do what is due in `contest`, given whether any entrant is `playing`, or `waiting` to."""
    now = timezone.now()
    if contest.ended_at:
        # Whoever ended it is ranking it, unless they were stopped.
        if clock.outage_between(contest.ended_at, now) or abs(now - contest.ended_at) > PAUSE:
            ranking.decide(contest)
    elif _has_paused(contest, now):
        _give_time_back(contest.token)
    elif not (playing or waiting) or (contest.deadline and contest.deadline <= now):
        services.end(contest.token)
    elif waiting:
        seat_entrants(contest)
    elif contest.ticked_at and now - contest.ticked_at >= TICK:
        with writing():
            Contest.objects.filter(pk=contest.pk).update(ticked_at=now)


def _has_paused(contest: Contest, now: datetime) -> bool:
    """Return whether `contest` has been through an outage, or a change of the system's clock."""
    last = contest.ticked_at or now
    return clock.outage_between(last, now) or not -clock.SKEW <= now - last <= PAUSE


def _give_time_back(token: str) -> None:
    """Leave the time since its last stamp out of the contest at `token`, and entrants' times."""
    with locked(token) as contest:
        now = timezone.now()
        if not ((since := contest.ticked_at) and _has_paused(contest, now)):
            return
        contest.ticked_at = now
        contest.deadline = contest.deadline and contest.deadline + (now - since)
        entrants = list(contest.entrants.filter(sitting__isnull=False).select_related("sitting"))
        for entrant in entrants:
            assert entrant.sitting
            entrant.paused += _sat_through(entrant.sitting, since, now).total_seconds()
        Entrant.objects.bulk_update(entrants, ["paused"])


def _sat_through(sitting: Sitting, since: datetime, now: datetime) -> timedelta:
    """Return how much of the gap from `since` to `now` lies in `sitting`. It may run backwards."""
    if now < since:
        return timedelta() if sitting.ended_at else now - since
    return max((sitting.ended_at or now) - max(sitting.started_at, since), timedelta())
