"""The chores that run contests.

`apply_due` only keeps time and stops play. `finish_due` does what is slow, on another thread, and
whatever a killed server left undone.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tables.common import outages
from tables.common.transactions import writing
from tables.contests import ranking, services
from tables.contests.locking import locked
from tables.contests.seating import WAITING, seat_entrants
from tables.models import Contest, Entrant, Sitting, Table
from tables.play import clock

TICK = timedelta(seconds=2)
"""How often a running contest is stamped, so that a later server can tell when play stopped."""
FORGOTTEN = timedelta(days=30)
"""A contest that nobody has touched for this long ends, started or not."""

log = logging.getLogger(__name__)
_failed: set[str] = set()


def apply_due() -> None:
    """Keep the time of each contest under way, and stop those that are over."""
    running = _undecided().filter(ended_at=None)
    if not running.exists():  # Most of the time, and far cheaper to ask.
        return
    unfinished = WAITING | Q(removed=False, sitting__isnull=False, sitting__ended_at=None)
    for contest in running.annotate(unfinished=_has_entrants(unfinished)):
        with _contained(contest):
            _keep_time(contest, contest.unfinished)


def finish_due() -> None:
    """Rank the contests that have stopped, and seat whoever waits in the others."""
    if not _undecided().exists():
        return
    for contest in _undecided().filter(Q(ended_at__isnull=False) | _has_entrants(WAITING)):
        with _contained(contest):
            (ranking.decide if contest.ended_at else seat_entrants)(contest)


def end_abandoned() -> None:
    """Stop contests under way that have been quiet for as long as closes a table, and old ones."""
    now = timezone.now()
    abandoned = _quiet_since(now - FORGOTTEN)
    if not clock.outage_between(now - clock.IDLE, now):
        abandoned |= _quiet_since(now - clock.IDLE) & Q(started_at__isnull=False)
    live = Contest.objects.filter(ranked_at=None, ended_at=None, closes_at=None)
    for contest in list(live.filter(abandoned)):
        services.stop(contest.token)


def _undecided() -> QuerySet[Contest]:
    """Return the contests that have begun and lack a result, but for homework that is open."""
    unranked = Contest.objects.filter(ranked_at=None)
    live = unranked.filter(closes_at=None).exclude(started_at=None, ended_at=None)
    return live | unranked.filter(closes_at__lte=timezone.now())


def _has_entrants(who: Q) -> Exists:
    return Exists(Entrant.objects.filter(who, contest=OuterRef("pk")))


def _quiet_since(moment: datetime) -> Q:
    moves = Exists(Table.objects.filter(contest=OuterRef("pk"), active_at__gt=moment))
    return Q(~moves, ~_has_entrants(Q(joined_at__gt=moment)), created_at__lte=moment)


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


def _keep_time(contest: Contest, unfinished: bool) -> None:
    """Do what time has made due in `contest`, given whether any entrant is `unfinished`."""
    now = timezone.now()
    if contest.homework:
        services.close_if_due(contest.token)
    elif clock.has_paused(contest, now):
        _give_time_back(contest.token)
    elif not unfinished or clock.is_over(contest, now):
        services.stop(contest.token)
    elif contest.ticked_at and now - contest.ticked_at >= TICK:
        with writing():
            Contest.objects.filter(pk=contest.pk).update(ticked_at=now)


def _give_time_back(token: str) -> None:
    """Leave the time since its last stamp out of the contest at `token`, and entrants' times."""
    with locked(token) as contest:
        now = timezone.now()
        if not ((since := contest.ticked_at) and clock.has_paused(contest, now)):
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
