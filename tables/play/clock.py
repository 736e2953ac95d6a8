"""When a shared table's timers run out. Deadlines are stored; whoever asks next applies them."""

from datetime import datetime, timedelta

from django.utils import timezone

from tables.models import Table

IDLE = timedelta(days=1)
"""A table where nobody has moved for this long cashes everyone out."""

_up_since = timezone.now()


def note_outage() -> None:
    """Remember that players could not move just now."""
    global _up_since
    _up_since = timezone.now()


def is_idle(table: Table, now: datetime) -> bool:
    """Return whether the players at `table` have been gone for good by `now`."""
    return table.shared and table.seated > 0 and now - table.active_at >= IDLE


def was_interrupted(table: Table, now: datetime) -> bool:
    """Return whether a restart or an outage ate into the time running at `table` by `now`."""
    if table.deadline is None:
        return False
    started = table.deadline - timedelta(seconds=table.turn_seconds)
    return started < _up_since <= now


def is_due(table: Table, now: datetime) -> bool:
    """Return whether time alone has changed `table` by `now`."""
    expired = table.deadline is not None and table.deadline <= now
    return expired or was_interrupted(table, now) or is_idle(table, now)
