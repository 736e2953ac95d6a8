"""Who may see a table, and who may sit down. Pages and services ask the same functions."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop

from tables.common.language import say
from tables.common.refusals import Reason, Refused
from tables.models import Ending, Entrant, Group, Member, Sitting, Table
from tables.play.state import TableState

MAX_OPEN_SITTINGS = 100
OUT_OF_CONTEST = gettext_noop("The host removed you from this contest.")


class NoSeat(Reason):
    """Why someone cannot sit down."""

    CONTEST = gettext_noop("This table's seats belong to a contest.")
    OVER = gettext_noop("This game is over. Open a new table to play again.")
    MOVED = gettext_noop("This table has closed, and its players have moved to a new table.")
    LOCKED = gettext_noop("The host has locked this table.")
    FULL = gettext_noop("Every seat is taken.")
    TOO_MANY = (
        gettext_noop("You have {most} open games, the limit. Leave one first."),
        MAX_OPEN_SITTINGS,
    )


class Removed(Refused):
    """The host has removed this player, who may no longer sit at the table or watch it."""

    def __init__(self, table: Table, sitting: Sitting | None) -> None:
        """Refuse someone whose last stay at `table`, if they had one, was `sitting`."""
        super().__init__(
            say(OUT_OF_CONTEST)
            if table.contest_id
            else say("The host removed you from this table.")
        )
        self.sitting = sitting


def last_sitting(table: Table, player_id: int | None) -> Sitting | None:
    """Return the last finished stay at `table` of a player who has no seat. Raises `Removed`."""
    if player_id is None:
        return None
    # They may have sat down again since the table was read.
    ended = Sitting.objects.filter(table=table, career__player=player_id, ended_at__isnull=False)
    sitting = ended.order_by("pk").last()
    from_table = sitting and sitting.ending == Ending.REMOVED and not table.contest_id
    if from_table or _is_out_of_contest(table, player_id):
        raise Removed(table, sitting)
    if table.first_id and was_removed(table, player_id):
        raise Removed(table, None)
    return sitting


def successor(table: Table) -> Table | None:
    """Return the latest table that Same again has opened after `table`, if there is one."""
    later = Table.objects.filter(first=table.first_id or table.pk, pk__gt=table.pk)
    return later.defer("state").order_by("pk").last()


def is_invited(table: Table, player_id: int | None) -> bool:
    """Return whether a player opened `table`, or has sat at it or at one that it carries on."""
    if player_id is None:
        return False
    return table.host_id == player_id or _stays(table, player_id).exists()


def was_removed(table: Table, player_id: int) -> bool:
    """Return whether a player was removed from `table`, or from one that it carries on."""
    return _stays(table, player_id).filter(ending=Ending.REMOVED).exists()


def check_viewer(state: TableState, player_id: int) -> None:
    """Raise `Removed` for a player who was. A one-seat table or a group's is absent to others."""
    table = state.table
    if _is_outside_group(table, player_id):
        raise Table.DoesNotExist
    if not state.occupant(player_id):
        last_sitting(table, player_id)
    if not table.shared and (table.host_id is None or table.host_id != player_id):
        raise Table.DoesNotExist


def why_no_seat(state: TableState, player_id: int | None, last: Sitting | None) -> NoSeat | None:
    """Return what keeps a player, or a stranger, from sitting down after their `last_sitting`.

    A lock keeps only newcomers out, so that a friend who goes broke can sit again.
    """
    table = state.table
    if table.contest_id:
        return NoSeat.CONTEST
    if last and not table.shared:
        return NoSeat.OVER
    if table.shared and table.closed and successor(table):
        return NoSeat.MOVED
    if table.locked and not (last or is_invited(table, player_id)):
        return NoSeat.LOCKED
    if not state.free_seats:
        return NoSeat.FULL
    # Homework cannot be left for good, so it takes none of the limit.
    open_games = Sitting.objects.filter(
        career__player=player_id, ended_at=None, table__contest__closes_at=None
    )
    return NoSeat.TOO_MANY if player_id and open_games.count() >= MAX_OPEN_SITTINGS else None


def _stays(table: Table, player_id: int) -> QuerySet[Sitting]:
    """Return a player's sittings at `table`, and at those before it that Same again links."""
    first = table.first_id or table.pk
    tables = Table.objects.filter(Q(pk=first) | Q(first=first), pk__lte=table.pk)
    return Sitting.objects.filter(table__in=tables, career__player=player_id)


def _is_out_of_contest(table: Table, player_id: int) -> bool:
    """Return whether the player was removed from the contest at `table`, and is not its host."""
    if not table.contest_id:
        return False
    entries = Entrant.objects.filter(contest=table.contest_id, career__player=player_id)
    hosting = Q(contest__host=player_id) | Q(contest__group__hosts=player_id)
    removed = entries.filter(removed=True).exclude(hosting).exists()
    return removed or _is_outside_group(table, player_id)


def _is_outside_group(table: Table, player_id: int) -> bool:
    """Return whether `table` is in the contest of a group that the player is not part of."""
    if not (table.contest and (group := table.contest.group_id)):
        return False
    return not (
        Member.objects.current().filter(group=group, player=player_id).exists()
        or Group.objects.filter(pk=group, hosts=player_id).exists()
    )
