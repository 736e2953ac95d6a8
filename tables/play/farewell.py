"""What someone with no seat is shown and offered once they, or all their friends, have finished."""

from datetime import timedelta
from typing import NamedTuple

from tables.models import Round, Sitting, Table
from tables.play.admission import is_invited, successor, was_removed
from tables.play.evening import Evening, evening_at
from tables.play.state import TableState

JUST = timedelta(seconds=8)
"""Longer than the dealer takes to show a hand."""


class Farewell(NamedTuple):
    """The end of an evening, for one viewer."""

    evening: Evening | None = None
    over: bool = False
    """Whether everyone has left."""
    with_round: bool = False
    """Whether the last have just gone, as a round ended, so that its cards come first."""
    may_reopen: bool = False
    again: Table | None = None
    """The table that has been opened in place of this one, if the viewer may go there."""

    @classmethod
    def of(cls, state: TableState, player_id: int, ended: Sitting | None) -> "Farewell":
        """Return that of `player_id`, who is shown no seat, and whose last stay was `ended`."""
        table = state.table
        if table.contest_id or not table.shared:
            return cls()
        if not table.closed:
            return cls(evening_at(state) if ended else None)
        again = successor(table)
        welcome = is_invited(table, player_id) and not (again and was_removed(again, player_id))
        since = max(table.active_at, state.now - JUST)
        last = Round.objects.filter(table=table, number=state.engine.round, finished_at__gte=since)
        return cls(evening_at(state), True, last.exists(), welcome, again if welcome else None)
