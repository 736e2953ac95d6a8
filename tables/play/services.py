"""What people do to a table. Each change is one short transaction under the table's lock."""

from typing import NamedTuple

from django.utils import timezone

from gameplay import Action, IllegalMove
from gameplay.bets import parse_bet
from tables.coach.options import CoachOptions
from tables.models import Ending, Player, Sitting, Table
from tables.models.players import FORMER_PLAYER
from tables.play.croupier import Croupier
from tables.play.locking import locked
from tables.play.occupants import Occupant
from tables.play.repairs import close_damaged
from tables.play.seating import StaleMove, check_name, open_table, seat
from tables.play.state import DamagedTable, TableState
from tables.play.timekeeping import apply_due, close_idle

__all__ = [
    "MOVES", "DamagedTable", "Move", "StaleMove", "apply_due", "close_damaged", "close_idle",
    "close_sitting", "close_table", "enter", "forget", "look", "open_table", "play", "rename",
    "set_options",
]  # fmt: skip

IN_A_ROUND = ("deal", "take_back", "sit_out", "deal_now", *Action)
"""Moves that answer one step of one round."""
AT_A_STEP = ("leave", "remove", "new_code")
"""Moves that are played once, but that a neighbour's deal does not overtake."""
AT_ANY_TIME = ("back", "react", "lock", "unlock", "list", "unlist")
"""Moves that do no harm if they come late, or twice."""
FOR_THE_HOST = ("deal_now", "remove", "new_code", "lock", "unlock", "list", "unlist")
MOVES = ("join", *IN_A_ROUND, *AT_A_STEP, *AT_ANY_TIME)


class Move(NamedTuple):
    """A player's answer to one decision."""

    action: str
    """One of `MOVES`."""
    round: int | None = None
    """The rounds that had been dealt when the form was drawn."""
    step: int | None = None
    """The seat's step when the form was drawn. For `join`, their last sitting here, if any."""
    bet: str = ""
    """For `deal`: the whole stake, as typed."""
    target: int | None = None
    """For `remove`: a sitting of the player to go."""
    reaction: str = ""


def look(token: str, viewer: Player) -> TableState:
    """Return the table at `token` as it is stored. Raises `Table.DoesNotExist` if it is private."""
    table = Table.objects.get(token=token)
    _admit(table, viewer)
    return TableState.load(table, timezone.now())


def play(token: str, player: Player, move: Move) -> TableState:
    """Play `move` for `player` at `token`, and return the table that it leaves.

    Raises `StaleMove` or the engine's `IllegalMove`, having changed nothing.
    """
    with locked(token) as croupier:
        state = croupier.state
        _admit(state.table, player)
        person = state.occupant(player.pk)
        if move.action == "join" and person is None:
            _join(croupier, player, move.step or 0)
        elif person is None or _is_stale(move, person, state):
            raise StaleMove
        elif move.action not in FOR_THE_HOST:
            _play_own(croupier, person, move)
        elif person is state.host:
            _play_host(croupier, person, move)
        else:
            raise IllegalMove("Only the host can do that.")
    return state


def enter(token: str, player: Player) -> None:
    """Seat `player` at `token`, or only show their new name if they are seated already."""
    with locked(token) as croupier:
        _admit(croupier.table, player)
        if croupier.state.occupant(player.pk):
            check_name(croupier.state, player)
            croupier.state.rename(player.pk, player.pk, player.plain_name, player.is_guest)
        else:
            _join(croupier, player, None)


def set_options(token: str, player: Player, options: CoachOptions) -> None:
    """Set the help that `player` gets at `token`. A contest gives none."""
    with locked(token) as croupier:
        if (person := croupier.state.occupant(player.pk)) and not croupier.contest:
            croupier.set_options(person, options)


def close_sitting(sitting: Sitting, ending: Ending = Ending.CLOSED) -> None:
    """Settle `sitting` exactly as if its player had left, giving `ending` as the reason."""
    with locked(sitting.table.token) as croupier:
        for person in croupier.state.seated:
            if person.sitting_id == sitting.pk:
                croupier.leave(person, ending)


def close_table(token: str, ending: Ending) -> None:
    """Stand every hand at `token`, and cash everyone out, giving `ending` as the reason."""
    with locked(token) as croupier:
        croupier.close(ending)


def rename(token: str, player: Player) -> None:
    """Show the present name of `player` at `token`."""
    with locked(token) as croupier:
        croupier.state.rename(player.pk, player.pk, player.plain_name, player.is_guest)


def forget(token: str, player: Player, ending: Ending = Ending.LEFT) -> None:
    """Let `player` go from `token` for the reason `ending`, and take their name off the table."""
    with locked(token) as croupier:
        if person := croupier.state.occupant(player.pk):
            croupier.leave(person, ending)
        # Left to the account's deletion, this would lock tables after a career, against the order.
        if croupier.table.host_id == player.pk:
            croupier.table.host = None
        croupier.state.rename(player.pk, None, FORMER_PLAYER, is_guest=False)


def _admit(table: Table, viewer: Player) -> None:
    """Make a one-seat `table` look absent to every `viewer` but its player."""
    if not table.shared and (table.host_id is None or table.host_id != viewer.pk):
        raise Table.DoesNotExist


def _is_stale(move: Move, person: Occupant, state: TableState) -> bool:
    contest = state.table.contest
    if move.action == "join" or person.ending or (contest and contest.ended_at):
        return True
    if move.action in AT_ANY_TIME:
        return False
    overtaken = move.action in IN_A_ROUND and move.round != state.engine.round
    return overtaken or move.step != person.step


def _join(croupier: Croupier, player: Player, follows: int | None) -> None:
    if croupier.contest:
        raise IllegalMove("This table's seats belong to a contest.")
    seat(croupier, player, follows)


def _play_own(croupier: Croupier, person: Occupant, move: Move) -> None:
    match move.action:
        case "deal":
            flat = croupier.contest and croupier.contest.flat_bet
            croupier.bet(person, flat or parse_bet(move.bet))
        case "take_back":
            croupier.take_back(person)
        case "sit_out":
            croupier.sit_out(person)
        case "back":
            croupier.come_back(person)
        case "react":
            croupier.react(person, move.reaction)
        case "leave":
            croupier.leave(person, Ending.LEFT)
        case _:
            croupier.act(person, Action(move.action))


def _play_host(croupier: Croupier, host: Occupant, move: Move) -> None:
    table = croupier.table
    match move.action:
        case "deal_now":
            croupier.deal_now(host)
        case "new_code":
            croupier.change_code(host)
        case "lock" | "unlock":
            table.locked = move.action == "lock"
        case "list" | "unlist":
            table.listed = move.action == "list" and table.shared
        case "remove":
            _remove(croupier, host, move.target)


def _remove(croupier: Croupier, host: Occupant, sitting_id: int | None) -> None:
    """Bar the player of the sitting `sitting_id`, even if they have left or sat again since."""
    others = croupier.table.sittings.exclude(career_id=host.career_id)
    theirs = others.filter(career__in=others.filter(pk=sitting_id or 0).values("career"))
    latest = theirs.order_by("pk").last()
    if latest is None or latest.ending == Ending.REMOVED:
        raise IllegalMove("That player has already gone.")
    person = next((one for one in croupier.state.seated if one.sitting_id == latest.pk), None)
    if person is None:
        theirs.filter(pk=latest.pk).update(ending=Ending.REMOVED)
    elif person.dealt_in and croupier.engine.turn:
        raise IllegalMove("A player can be removed only between rounds.")
    else:
        croupier.leave(person, Ending.REMOVED)
