"""When a shared table's timers run out. Deadlines are stored, and the site's loop applies them."""

from datetime import datetime, timedelta

from django.utils import timezone

from tables.models import Table

IDLE = timedelta(days=1)
"""A table where nobody has moved for this long cashes everyone out."""
SKEW = timedelta(seconds=2)
"""How far apart two servers' clocks may be."""

_up_since = timezone.now()


def note_outage() -> None:
    """Remember that players could not move just now."""
    global _up_since
    _up_since = timezone.now()


def outage_between(then: datetime, now: datetime) -> bool:
    """Return whether this server has started, or lost its database, from `then` to `now`."""
    return then < _up_since <= now


def is_idle(table: Table, now: datetime) -> bool:
    """Return whether the players at `table` have been gone for good by `now`."""
    return table.shared and table.seated > 0 and now - table.active_at >= IDLE


def was_interrupted(deadline: datetime, turn_seconds: int, now: datetime) -> bool:
    """Return whether a turn must start afresh: after a restart, an outage or a clock set back."""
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
