"""The chores that let time pass at tables where nobody presses anything."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from django.utils import timezone

from tables.common import outages
from tables.common.transactions import writing
from tables.models import Table
from tables.play import clock
from tables.play.locking import catch_up
from tables.play.state import DamagedTable

BATCH = 20

log = logging.getLogger(__name__)


def apply_due() -> bool:
    """Apply the deadlines that have passed, and return whether more are waiting."""
    timed = Table.objects.filter(deadline__isnull=False).order_by("deadline")
    timers, now = list(timed.values_list("token", "deadline", "turn_seconds")), timezone.now()
    due = [token for token, ends, seconds in timers if clock.has_run_out(ends, seconds, now)]
    return _catch_up(due[:BATCH]) == BATCH


def close_idle() -> bool:
    """Close shared tables that have been abandoned, and return whether more are waiting."""
    now = timezone.now()
    if (span := clock.idle_after(now, in_contest=False)) is None:
        return False
    idle = Table.objects.filter(active_at__lte=now - span).values_list("token", flat=True)
    if clock.idle_after(now, in_contest=True) is None:
        idle = idle.filter(contest=None)
    occupied, waiting = idle.filter(seats__gt=1, seated__gt=0), idle.filter(code__gt="", seated=0)
    return _catch_up([*occupied[:BATCH], *waiting[:BATCH]][:BATCH]) == BATCH


def _catch_up(tokens: Iterable[str]) -> int:
    """Bring the tables at `tokens` up to the present, and return how many were free to be."""
    done = 0
    for token in tokens:
        try:
            # Whoever holds a table's lock applies what is due there.
            with suppress(Table.DoesNotExist):
                catch_up(token)
                done += 1
        except DamagedTable as error:
            log.error("%s Its clock is stopped. Close it from the admin.", error)
            _stop_clock(token)
        except Exception as error:
            if outages.cause(error):
                raise
            log.exception("The clock of table %s is stopped. Run audit.", _stop_clock(token))
    return done


def _stop_clock(token: str) -> int:
    """Take the table at `token` from the head of the queue, and return its number."""
    table = Table.objects.filter(token=token)
    with writing():
        table.update(deadline=None, active_at=timezone.now())
    return table.values_list("pk", flat=True).get()
