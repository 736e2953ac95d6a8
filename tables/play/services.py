"""Every change to a table. Each is one short transaction under the table's lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.utils import timezone

from gameplay import Action, BlackjackGame, IllegalMove, Rules, Shoe
from gameplay.bets import parse_bet
from gameplay.sight import Sight
from tables import rows
from tables.models import Career, Ending, Game, Player, Table
from tables.models.players import FORMER_PLAYER
from tables.play import clock, ledger
from tables.play.guests import Guest
from tables.play.live import LiveTable
from tables.transactions import writing

MAX_OPEN_GAMES = 100


class StaleMove(Exception):
    """The form answers a decision that has passed: a repeat, or an old page."""


class Move(NamedTuple):
    """A player's answer to one decision."""

    action: str
    """`deal`, `join`, `leave`, `remove` or an `Action`."""
    round: int | None = None
    """The rounds that had been dealt when the form was drawn."""
    step: int | None = None
    """The seat's step when the form was drawn. For `join`, the player's last game here, if any."""
    bet: str = ""
    """For `deal`: the whole stake, as typed."""
    target: int | None = None
    """For `remove`: the game of the player to go."""


def open_table(
    host: Player,
    rules: Rules,
    seats: int = 1,
    turn_seconds: int = 30,
    listed: bool = False,
    stacked: Shoe | None = None,
) -> Table:
    """Open and return a table with `host` in its first seat, dealing from `stacked` if given."""
    game = BlackjackGame(rules, stacked, seats)
    options = rules.options
    with writing():
        table = Table.objects.create(
            host=host,
            kind=options.pop("game"),
            seats=seats,
            turn_seconds=turn_seconds,
            listed=listed and seats > 1,
            stacked=stacked is not None,
            **options,
        )
        live = LiveTable(table, game, [], Sight.fresh(rules).write(), timezone.now())
        _seat(live, host)
        ledger.store(live, {})
    return table


def look(token: str, viewer: Player) -> LiveTable:
    """Return the table at `token` as it is now. Raises `Table.DoesNotExist` if not `viewer`'s."""
    table, now = rows.fetch(Table, "token", token), timezone.now()
    _admit(table, viewer)
    if clock.is_due(table, now):
        with _locked(token) as live:
            return live
    return LiveTable.load(table, now)


def is_unchanged(token: str, version: str) -> bool:
    """Return whether the shared table at `token` is still at `version`, with nothing due."""
    try:
        table = rows.fetch(Table, "token", token)
    except Table.DoesNotExist:
        return False
    fresh = table.shared and str(table.version) == version
    return fresh and not clock.is_due(table, timezone.now())


def play(token: str, player: Player, move: Move) -> LiveTable:
    """Play `move` for `player` at `token`, and return the table that it leaves.

    Raises `StaleMove` or the engine's `IllegalMove`, having changed nothing.
    """
    with _locked(token) as live:
        _admit(live.table, player)
        guest = live.guest(player.pk)
        if move.action == "join" and guest is None:
            _seat(live, player, move.step or 0)
        elif guest is None or move.action == "join" or move.step != guest.step or guest.ending:
            raise StaleMove
        elif move.action == "leave":
            # Others may deal while a player confirms, so leaving is not tied to the round.
            live.leave(guest, Ending.LEFT)
        elif move.round != live.game.round:
            raise StaleMove
        elif move.action == "deal":
            live.bet(guest, parse_bet(move.bet))
        elif move.action == "remove":
            live.remove(guest, move.target)
        else:
            live.act(guest, Action(move.action))
    return live


def set_options(
    token: str, player: Player, coach: str, counting: str, perfect: bool, listed: bool
) -> None:
    """Set the help that `player` gets at `token` and, if they host it, whether it is `listed`."""
    with _locked(token) as live:
        if guest := live.guest(player.pk):
            live.set_coach(guest, coach, counting, perfect)
            if guest is live.host:
                live.table.listed = listed and live.table.shared


def close_game(game: Game, ending: Ending = Ending.CLOSED) -> None:
    """Settle `game` exactly as if its player had left, giving `ending` as the reason."""
    with _locked(game.table.token) as live:
        for guest in live.seated:
            if guest.game_id == game.pk:
                live.leave(guest, ending)


def forget(token: str, player: Player) -> None:
    """Let `player` leave the table at `token`, and take their name off it."""
    with _locked(token) as live:
        if seated := live.guest(player.pk):
            live.leave(seated, Ending.LEFT)
        # Left to the account's deletion, this would lock tables after a career, against the order.
        if live.table.host_id == player.pk:
            live.table.host = None
        for guest in live.guests:
            if guest.player_id == player.pk:
                guest.player_id, guest.name = None, FORMER_PLAYER


@contextmanager
def _locked(token: str) -> Iterator[LiveTable]:
    """Lend the table at `token`, brought up to the present, and store what the block does."""
    # What time has done commits by itself, since the block may yet refuse its move.
    due = True
    while due:
        with writing():
            live = LiveTable.load(rows.fetch(Table, "token", token, lock=True), timezone.now())
            before = live.balances()
            if due := clock.is_due(live.table, live.now):
                live.catch_up()
            else:
                yield live
            ledger.store(live, before)


def _admit(table: Table, viewer: Player) -> None:
    """Make a one-seat `table` look absent to every `viewer` but its player."""
    if not table.shared and table.host_id != viewer.pk:
        raise Table.DoesNotExist


def _seat(live: LiveTable, player: Player, follows: int = 0) -> None:
    """Start a game for `player` in a free seat of `live`, which `follows` their last one there."""
    table = live.table
    career, _ = Career.objects.select_for_update(no_key=True).get_or_create(player=player)
    earlier = list(table.games.filter(career=career).order_by("pk"))
    if earlier and not table.shared:
        raise IllegalMove("This game is over. Open a new table to play again.")
    if earlier and earlier[-1].ending == Ending.REMOVED:
        raise IllegalMove("The host removed you from this table, so you cannot sit here again.")
    if earlier and earlier[-1].pk != follows:
        raise StaleMove
    if career.games.filter(ended_at=None).count() >= MAX_OPEN_GAMES:
        raise IllegalMove(f"You have {MAX_OPEN_GAMES} open games, the limit. Leave one first.")
    seat = live.game.sit()
    # Someone who has been shown this shoe's count cannot become ranked by sitting down again.
    ranked = earlier[-1].ranked if earlier else table.kind == "casino" and not table.stacked
    game = Game.objects.create(table=table, career=career, seat=seat.number, ranked=ranked)
    guest = Guest(
        game_id=game.pk,
        career_id=career.pk,
        player_id=player.pk,
        name=player.username,
        seat=seat.number,
        # Past every step of an earlier stay, so that no old form fits this one.
        step=table.version + 1,
        ranked=ranked,
        sitting=len(earlier) + 1,
    )
    live.welcome(guest, seat)
