"""The chores that run contests' clocks, end them, and finish what a killed server left undone."""

from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from tables.common.transactions import writing
from tables.contests import ranking, services
from tables.contests.locking import locked
from tables.contests.seating import seat_entrants
from tables.models import Contest, Entrant, Table
from tables.play import clock

TICK = timedelta(seconds=2)
"""How often a running contest is stamped, so that a later server can tell when play stopped."""
PAUSE = 3 * TICK
"""A longer gap between stamps is time in which nobody could play."""


def apply_due() -> None:
    """Do what time, or the last entrant's finishing, has made due in each contest under way."""
    entrants = Entrant.objects.filter(contest=OuterRef("pk"), removed=False)
    undecided = Contest.objects.filter(ranked_at=None).exclude(started_at=None, ended_at=None)
    playing = Exists(entrants.filter(sitting__isnull=False, sitting__ended_at=None))
    waiting = Exists(entrants.filter(sitting=None, career__player__isnull=False))
    for contest in undecided.annotate(playing=playing, waiting=waiting):
        now = timezone.now()
        if contest.ended_at:
            # Whoever ended it is ranking it, unless they were stopped.
            if clock.outage_between(contest.ended_at, now) or abs(now - contest.ended_at) > PAUSE:
                ranking.decide(contest)
        elif _has_paused(contest, now):
            _give_time_back(contest.token)
        elif not (contest.playing or contest.waiting) or (contest.deadline or now + TICK) <= now:
            services.end(contest.token)
        elif contest.waiting:
            seat_entrants(contest)
        elif contest.ticked_at and now - contest.ticked_at >= TICK:
            with writing():
                Contest.objects.filter(pk=contest.pk).update(ticked_at=now)


def end_abandoned() -> None:
    """End contests in which nobody has joined or moved for as long as closes a table."""
    since = timezone.now() - clock.IDLE
    moves = Exists(Table.objects.filter(contest=OuterRef("pk"), active_at__gt=since))
    joins = Exists(Entrant.objects.filter(contest=OuterRef("pk"), joined_at__gt=since))
    # One that has not started may have been set up for next week.
    old = Q(started_at__lte=since) | Q(started_at=None, created_at__lte=since - 29 * clock.IDLE)
    quiet = Contest.objects.filter(old, ~moves, ~joins, ranked_at=None)
    for token in list(quiet.values_list("token", flat=True)):
        services.end(token)


def _has_paused(contest: Contest, now: datetime) -> bool:
    """Return whether `contest` has been through an outage, or a change of the system's clock."""
    last = contest.ticked_at or now
    return clock.outage_between(last, now) or not -clock.SKEW <= now - last <= PAUSE


def _give_time_back(token: str) -> None:
    """Leave the time since its last stamp out of the contest at `token`, and entrants' times."""
    with locked(token) as contest:
        now = timezone.now()
        if contest.ticked_at and _has_paused(contest, now):
            gap, contest.ticked_at = now - contest.ticked_at, now
            contest.deadline = contest.deadline and contest.deadline + gap
            playing = contest.entrants.filter(sitting__isnull=False, sitting__ended_at=None)
            playing.update(paused=F("paused") + gap.total_seconds())
