"""What people do to a table. Each change is one short transaction under the table's lock."""

from contextlib import suppress

from django.utils import timezone

from gameplay import Action
from gameplay.bets import parse_bet
from tables.coach.methods import method_of
from tables.coach.options import CoachOptions
from tables.common.language import decimal_mark, say
from tables.common.refusals import Refused
from tables.models import Ending, Player, Sitting, Table
from tables.models.players import FORMER_PLAYER
from tables.play.admission import NoSeat, check_viewer
from tables.play.croupier import Croupier
from tables.play.ledger import Ledger
from tables.play.locking import locked
from tables.play.moves import FOR_THE_HOST, Move, StaleMove, why_stale
from tables.play.occupants import Occupant
from tables.play.repairs import close_damaged
from tables.play.seating import check_name, open_table, seat
from tables.play.state import DamagedTable, TableState
from tables.play.timekeeping import apply_due, close_idle

__all__ = [
    "DamagedTable", "Move", "StaleMove", "apply_due", "close_damaged", "close_idle",
    "close_sitting", "close_table", "enter", "follow_plan", "forget", "hold_tables", "look",
    "open_table", "open_tokens", "play", "rename", "set_options",
]  # fmt: skip


def look(token: str, viewer: Player) -> TableState:
    """Return the table at `token` as it is stored, if `check_viewer` lets `viewer` see it."""
    table = Table.objects.get(token=token)
    state = TableState.load(table, timezone.now())
    check_viewer(state, viewer.pk)
    return state


def play(token: str, player: Player, move: Move) -> TableState:
    """Play `move` for `player` at `token`, and return the table that it leaves.

    Raises `Refused`, such as `StaleMove`, or the engine's `IllegalMove`, having changed nothing.
    """
    with locked(token) as croupier:
        state = croupier.state
        check_viewer(state, player.pk)
        person = state.occupant(player.pk)
        if move.action == "join" and person is None:
            _join(croupier, player, move.step or 0)
        elif person is None:
            raise StaleMove(say("You have no seat here, so nothing was played."))
        elif why := why_stale(move, person, state):
            raise StaleMove(why)
        elif move.action not in FOR_THE_HOST:
            _play_own(croupier, person, move)
        elif person is state.host:
            _play_host(croupier, person, move)
        else:
            raise Refused(say("Only the host can do that."))
    return state


def enter(token: str, player: Player) -> None:
    """Seat `player` at `token`, or only show their new name if they are seated already."""
    with locked(token) as croupier:
        check_viewer(croupier.state, player.pk)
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


def open_tokens(player: Player) -> list[str]:
    """Return the tokens of the tables at which `player` has a seat, but for contests'."""
    seats = Sitting.objects.filter(career__player=player, ended_at=None, table__contest=None)
    return list(seats.values_list("table__token", flat=True))


def hold_tables(player: Player) -> list[Table]:
    """Lock and return the tables of `open_tokens`, in the caller's transaction."""
    tables = Table.objects.filter(token__in=open_tokens(player)).order_by("pk")
    return list(tables.select_for_update(no_key=True))


def follow_plan(player: Player) -> None:
    """Have the next bet of `player` at each of their tables made under their current plan.

    A seat holds a copy, so that no move has to ask for it. Call this in the transaction that
    changes the plan.
    """
    method = method_of(player.pk)
    for table in hold_tables(player):
        with suppress(DamagedTable):
            state = TableState.load(table, timezone.now())
            ledger, kit = Ledger(state), state.kit_of(player.pk)
            if (person := state.occupant(player.pk)) and not (kit and kit.method):
                person.bet_by = person.bet_by or person.in_force
                person.method = method
                ledger.store()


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


def rename_member(token: str, player_id: int, name: str) -> None:
    """Show a player at `token` by their roster `name`, which is not marked as a guest's."""
    with locked(token) as croupier:
        croupier.state.rename(player_id, player_id, name, is_guest=False)


def forget(token: str, player: Player, ending: Ending = Ending.LEFT) -> None:
    """Let `player` go from `token` for the reason `ending`, and take their name off the table."""
    forget_all(token, [player.pk], ending)


def forget_all(token: str, player_ids: list[int], ending: Ending) -> None:
    """Do what `forget` does for several players at `token`, in one transaction."""
    with locked(token) as croupier:
        for key in player_ids:
            if person := croupier.state.occupant(key):
                croupier.leave(person, ending)
        # Left to the account's deletion, this would lock tables after a career, against the order.
        if croupier.table.host_id in player_ids:
            croupier.table.host = None
        for key in player_ids:
            croupier.state.rename(key, None, FORMER_PLAYER, is_guest=False)


def _join(croupier: Croupier, player: Player, follows: int | None) -> None:
    if croupier.contest:  # Only the contest itself gives these out.
        raise Refused(NoSeat.CONTEST.sentence)
    seat(croupier, player, follows)


def _play_own(croupier: Croupier, person: Occupant, move: Move) -> None:
    match move.action:
        case "deal":
            flat = croupier.contest and croupier.contest.flat_bet
            croupier.bet(person, flat or parse_bet(move.bet, decimal_mark()))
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
        case "remove" | "remove_and_lock":
            _remove(croupier, host, move.target)
            table.locked |= move.action == "remove_and_lock"


def _remove(croupier: Croupier, host: Occupant, sitting_id: int | None) -> None:
    """Bar the player of the sitting `sitting_id`, even if they have left or sat again since."""
    others = croupier.table.sittings.exclude(career_id=host.career_id)
    theirs = others.filter(career__in=others.filter(pk=sitting_id or 0).values("career"))
    latest = theirs.order_by("pk").last()
    if latest is None or latest.ending == Ending.REMOVED:
        raise Refused(say("That player has already gone."))
    person = next((one for one in croupier.state.seated if one.sitting_id == latest.pk), None)
    if person is None:
        theirs.filter(pk=latest.pk).update(ending=Ending.REMOVED)
    elif person.dealt_in and croupier.engine.turn:
        raise Refused(say("A player can be removed only between rounds."))
    else:
        croupier.leave(person, Ending.REMOVED)
