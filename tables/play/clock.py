"""When a shared table's timers run out. Deadlines are stored, and the site's loop applies them.

None runs out on time that players did not have, so this also knows when the server was down.
"""

from datetime import datetime, timedelta

from django.utils import timezone

from tables.models import Contest, Table

IDLE = timedelta(days=1)
"""A table where nobody has moved for this long cashes everyone out."""
STALE = timedelta(days=7)
"""So does one outside a contest after this long with outages, as a laptop has every day."""
GRACE = timedelta(minutes=15)
"""The time that its players first have to come back, after the last outage."""
SKEW = timedelta(seconds=2)
"""How far apart two servers' clocks may be."""
PULSE_SECONDS = 1
FROZEN = timedelta(seconds=4)
"""A longer gap between pulses means that the process was stopped, or its machine asleep."""

_up_since = timezone.now()
_pulsed_at: datetime | None = None
"""`None` in a process that has no loop, such as a command's."""


def note_outage() -> None:
    """Remember that players could not move just now."""
    global _up_since
    _up_since = timezone.now()


def pulse() -> None:
    """Note that this process is awake.

    Call it from a thread that waits for nothing else, so that a busy server still has a pulse.
    """
    global _pulsed_at
    now = timezone.now()  # The monotonic clock may stand still while a laptop sleeps.
    if _has_no_pulse(now):
        note_outage()
    _pulsed_at = now


def outage_between(then: datetime, now: datetime) -> bool:
    """Return whether this server has started, woken or lost its database since `then`."""
    if _has_no_pulse(now):  # On waking, a move may be ahead of the loop.
        pulse()
    # The waking may have been noted a moment after `now` was read.
    return then < _up_since <= now + FROZEN


def _has_no_pulse(now: datetime) -> bool:
    return _pulsed_at is not None and now - _pulsed_at > FROZEN


def has_had(span: timedelta, since: datetime, now: datetime) -> bool:
    """Return whether players have had a whole `span`, with no outage, from `since` to `now`."""
    return now - since >= span and not outage_between(now - span, now)


def idle_after(now: datetime, in_contest: bool) -> timedelta | None:
    """Return how long a table must have gone without a move to be closed `now`, if any can be."""
    if not outage_between(now - IDLE, now):
        return IDLE
    return None if in_contest or outage_between(now - GRACE, now) else STALE


def is_idle(table: Table, now: datetime) -> bool:
    """Return whether the players at `table` have been gone for good by `now`."""
    if not table.shared or table.closed:
        return False
    span = idle_after(now, table.contest_id is not None)
    return span is not None and now - table.active_at >= span


def was_interrupted(deadline: datetime, turn_seconds: int, now: datetime) -> bool:
    """Return whether a turn must start afresh: after an outage, or a clock set back."""
    started = deadline - timedelta(seconds=turn_seconds)
    return outage_between(started, now) or now + SKEW < started


def has_run_out(deadline: datetime | None, turn_seconds: int, now: datetime) -> bool:
    """Return whether a timer of `turn_seconds` that ends at `deadline` needs attention `now`."""
    return deadline is not None and (
        deadline <= now or was_interrupted(deadline, turn_seconds, now)
    )


def is_due(table: Table, now: datetime) -> bool:
    """Return whether time alone has changed `table` by `now`."""
    return has_run_out(table.deadline, table.turn_seconds, now) or is_idle(table, now)


def has_paused(contest: Contest, now: datetime) -> bool:
    """Return whether the running `contest` is owed time: after an outage, or a clock set back."""
    last = None if contest.ended_at else contest.ticked_at
    return last is not None and (outage_between(last, now) or now + SKEW < last)


def is_over(contest: Contest, now: datetime) -> bool:
    """Return whether `contest` is over by `now`, even if the loop is yet to see it."""
    if contest.closes_at and contest.closes_at <= now:  # No outage moves a date.
        return True
    out_of_time = contest.deadline is not None and contest.deadline <= now
    return contest.ended_at is not None or (out_of_time and not has_paused(contest, now))
