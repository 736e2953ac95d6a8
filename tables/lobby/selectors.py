"""What the lobby lists. A damaged table cannot spoil any of it."""

import logging
from contextlib import suppress

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from tables.coach.counted import Counted, counted
from tables.common.language import say
from tables.contests.selectors import contests_of
from tables.display import wording
from tables.models import Contest, Ending, Player, Sitting, Table
from tables.play import clock
from tables.play.admission import was_removed
from tables.play.state import UNREADABLE, DamagedTable, TableState

LISTED_TABLES = 20
RECENT = 5

log = logging.getLogger(__name__)


def open_sittings(player: Player) -> list[Sitting]:
    """Return the games that `player` can go back to, the latest first."""
    return list(_sittings(player).filter(ended_at=None))


def hosted_without_a_seat(player: Player) -> list[Table]:
    """Return the last few open tables that `player` hosts and has never sat at."""
    sat = Sitting.objects.filter(table=OuterRef("pk"), career__player=player)
    tables = Table.objects.filter(~Exists(sat), host=player, code__isnull=False)
    return list(tables.defer("state").order_by("-pk")[:RECENT])


def counted_by_table(player: Player) -> dict[int, Counted]:
    """Return which standings each open game of `player` counts for, if its table can be read."""
    found, now = {}, timezone.now()
    for table in Table.objects.filter(
        pk__in=_sittings(player).filter(ended_at=None).values("table")
    ):
        with suppress(DamagedTable):
            state = TableState.load(table, now)
            if me := state.occupant(player.pk):
                found[table.pk] = counted(me, table.in_standings, state.engine.turn is not None)
    return found


def ended_sittings(player: Player) -> list[Sitting]:
    """Return the last few games that `player` played and left, and if they were `removed`."""
    ended = _sittings(player).filter(ended_at__isnull=False, rounds__gt=0)
    return list(ended.annotate(removed=_removed(player, OuterRef("table")))[:RECENT])


def listed_tables(player: Player) -> list[Table]:
    """Return the tables that invite anyone and have not removed `player`, the busiest first."""
    tables = Table.objects.filter(
        listed=True, locked=False, seated__gt=0, active_at__gt=timezone.now() - clock.IDLE
    ).exclude(_removed(player, OuterRef("pk")))
    busiest = tables.select_related("host").defer("state").order_by("-active_at")[:LISTED_TABLES]
    # A removal lasts through Same again.
    return [one for one in busiest if not (one.first_id and was_removed(one, player.pk))]


def recent_contests(player: Player) -> list[Contest]:
    """Return the last few contests that `player` hosted or entered."""
    return list(contests_of(player)[:RECENT])


def summary(table: Table) -> str:
    """Return the rules of `table` in a line, or that they cannot be read."""
    try:
        return wording.summary(table.rules)
    except UNREADABLE:
        log.exception("The rules of %s cannot be read.", table)
        # Translators: Of a table, in place of its rules.
        return say("damaged")


def _removed(player: Player, table: OuterRef) -> Exists:
    return Exists(Sitting.objects.filter(table=table, career__player=player, ending=Ending.REMOVED))


def _sittings(player: Player) -> QuerySet[Sitting]:
    """Return the games of `player` outside contests, the latest first."""
    sittings = Sitting.objects.filter(career__player=player, table__contest=None)
    return sittings.select_related("table").defer("table__state").order_by("-pk")
