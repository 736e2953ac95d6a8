"""Every change to a table. Each is one short transaction under the table's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.utils import timezone

from gameplay import Action, BlackjackGame, IllegalMove, Rules, Shoe
from gameplay.bets import parse_bet
from gameplay.sight import Sight
from tables.coach.options import CoachOptions
from tables.common.transactions import writing
from tables.models import Career, Ending, Player, Sitting, Table
from tables.models.players import FORMER_PLAYER
from tables.models.venues import new_code
from tables.play import clock, ledger
from tables.play.occupants import Occupant
from tables.play.state import TableState

MAX_OPEN_SITTINGS = 100


class StaleMove(Exception):
    """The form answers a decision that has passed: a repeat, or an old page."""


class Move(NamedTuple):
    """A player's answer to one decision."""

    action: str
    """`deal`, `join`, `leave`, `remove` or an `Action`."""
    round: int | None = None
    """The rounds that had been dealt when the form was drawn."""
    step: int | None = None
    """The seat's step when the form was drawn. For `join`, their last sitting here, if any."""
    bet: str = ""
    """For `deal`: the whole stake, as typed."""
    target: int | None = None
    """For `remove`: the sitting of the player to go."""


def open_table(
    host: Player,
    rules: Rules,
    seats: int = 1,
    turn_seconds: int = 30,
    listed: bool = False,
    stacked: Shoe | None = None,
) -> Table:
    """Open and return a table with `host` in its first seat, dealing from `stacked` if given."""
    engine = BlackjackGame(rules, stacked, seats)
    with writing():
        table = Table.objects.create(
            host=host,
            rules=rules,
            code=new_code() if seats > 1 else None,
            seats=seats,
            turn_seconds=turn_seconds,
            listed=listed and seats > 1,
            stacked=stacked is not None,
        )
        state = TableState(table, engine, [], Sight.fresh(rules).write(), timezone.now())
        _seat(state, host)
        ledger.store(state, {})
    return table


def look(token: str, viewer: Player) -> TableState:
    """Return the table at `token` as it is now. Raises `Table.DoesNotExist` if not `viewer`'s."""
    table, now = Table.objects.get(token=token), timezone.now()
    _admit(table, viewer)
    if clock.is_due(table, now):
        with _locked(token) as state:
            return state
    return TableState.load(table, now)


def is_unchanged(token: str, version: str) -> bool:
    """Return whether the shared table at `token` is still at `version`, with nothing due."""
    try:
        table = Table.objects.get(token=token)
    except Table.DoesNotExist:
        return False
    fresh = table.shared and str(table.version) == version
    return fresh and not clock.is_due(table, timezone.now())


def play(token: str, player: Player, move: Move) -> TableState:
    """Play `move` for `player` at `token`, and return the table that it leaves.

    Raises `StaleMove` or the engine's `IllegalMove`, having changed nothing.
    """
    with _locked(token) as state:
        _admit(state.table, player)
        occupant = state.occupant(player.pk)
        if move.action == "join" and occupant is None:
            _seat(state, player, move.step or 0)
        elif (
            occupant is None
            or move.action == "join"
            or move.step != occupant.step
            or occupant.ending
        ):
            raise StaleMove
        elif move.action == "leave":
            # Others may deal while a player confirms, so leaving is not tied to the round.
            state.leave(occupant, Ending.LEFT)
        elif move.round != state.engine.round:
            raise StaleMove
        elif move.action == "deal":
            state.bet(occupant, parse_bet(move.bet))
        elif move.action == "remove":
            state.remove(occupant, move.target)
        else:
            state.act(occupant, Action(move.action))
    return state


def set_options(token: str, player: Player, options: CoachOptions, listed: bool) -> None:
    """Set the help that `player` gets at `token` and, if they host it, whether it is `listed`."""
    with _locked(token) as state:
        if occupant := state.occupant(player.pk):
            state.set_coach(occupant, options)
            if occupant is state.host:
                state.table.listed = listed and state.table.shared


def close_sitting(sitting: Sitting, ending: Ending = Ending.CLOSED) -> None:
    """Settle `sitting` exactly as if its player had left, giving `ending` as the reason."""
    with _locked(sitting.table.token) as state:
        for occupant in state.seated:
            if occupant.sitting_id == sitting.pk:
                state.leave(occupant, ending)


def forget(token: str, player: Player) -> None:
    """Let `player` leave the table at `token`, and take their name off it."""
    with _locked(token) as state:
        if seated := state.occupant(player.pk):
            state.leave(seated, Ending.LEFT)
        # Left to the account's deletion, this would lock tables after a career, against the order.
        if state.table.host_id == player.pk:
            state.table.host = None
        for occupant in state.occupants:
            if occupant.player_id == player.pk:
                occupant.player_id, occupant.name = None, FORMER_PLAYER


@contextmanager
def _locked(token: str) -> Iterator[TableState]:
    """Lend the table at `token`, brought up to the present, and store what the block does."""
    # What time has done commits by itself, since the block may yet refuse its move.
    due = True
    while due:
        with writing():
            state = TableState.load(
                Table.objects.select_for_update(no_key=True).get(token=token), timezone.now()
            )
            before = state.balances()
            if due := clock.is_due(state.table, state.now):
                state.catch_up()
            else:
                yield state
            ledger.store(state, before)


def _admit(table: Table, viewer: Player) -> None:
    """Make a one-seat `table` look absent to every `viewer` but its player."""
    if not table.shared and table.host_id != viewer.pk:
        raise Table.DoesNotExist


def _seat(state: TableState, player: Player, follows: int = 0) -> None:
    """Start a sitting for `player` at `state`, which `follows` their last one there."""
    table = state.table
    career, _ = Career.objects.select_for_update(no_key=True).get_or_create(player=player)
    earlier = list(table.sittings.filter(career=career).order_by("pk"))
    if earlier and not table.shared:
        raise IllegalMove("This game is over. Open a new table to play again.")
    if earlier and earlier[-1].ending == Ending.REMOVED:
        raise IllegalMove("The host removed you from this table, so you cannot sit here again.")
    if earlier and earlier[-1].pk != follows:
        raise StaleMove
    if career.sittings.filter(ended_at=None).count() >= MAX_OPEN_SITTINGS:
        raise IllegalMove(f"You have {MAX_OPEN_SITTINGS} open games, the limit. Leave one first.")
    seat = state.engine.sit()
    # Someone who has been shown this shoe's count cannot become ranked by sitting down again.
    ranked = earlier[-1].ranked if earlier else table.game == "casino" and not table.stacked
    sitting = Sitting.objects.create(table=table, career=career, seat=seat.number, ranked=ranked)
    occupant = Occupant(
        sitting_id=sitting.pk,
        career_id=career.pk,
        player_id=player.pk,
        name=player.name,
        seat=seat.number,
        # Past every step of an earlier stay, so that no old form fits this one.
        step=table.version + 1,
        ranked=ranked,
        buy_ins=len(earlier) + 1,
    )
    state.welcome(occupant, seat)
