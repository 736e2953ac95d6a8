"""A table in memory: the engine's game, the guests in its seats, and its timers. No queries."""

import json
from datetime import datetime, timedelta

from gameplay import Action, BlackjackGame, IllegalMove, saving
from gameplay.seats import Seat
from gameplay.sight import Sight
from tables.models import Ending, Table
from tables.play import clock
from tables.play.guests import Balance, Guest

MAX_SAT_OUT = 3


class LiveTable:
    """Turns players' moves and the passing of time into calls on the engine."""

    def __init__(
        self, table: Table, game: BlackjackGame, guests: list[Guest], sight: str, now: datetime
    ) -> None:
        """Put `guests` around `game` at `table`, at the time `now`."""
        self.table = table
        self.game = game
        self.guests = guests
        """In the order that they sat down."""
        self.sight = sight
        """What the table had seen before the round on show, as text."""
        self.now = now
        self.round_ended = False
        """Whether a round has ended since loading. A single move can end only one."""
        self._in_round = game.turn is not None
        self._logged = len(game.log)
        # The engine forgets a seat when it is cashed out, but its last chips are still to book.
        self._seats = {guest.game_id: game.seats[guest.seat] for guest in self.seated}

    @classmethod
    def load(cls, table: Table, now: datetime) -> "LiveTable":
        """Return `table` as it was stored, at the time `now`."""
        state = json.loads(table.state)
        guests = [Guest(**guest) for guest in state["guests"]]
        return cls(table, saving.load(state["game"], table.rules), guests, state["sight"], now)

    def dump(self) -> str:
        """Return the text that `load` reads."""
        guests = [vars(guest) for guest in self.guests if guest.dealt_in or not guest.gone]
        state = {"game": saving.save(self.game), "guests": guests, "sight": self.sight}
        return json.dumps(state, separators=(",", ":"))

    @property
    def seated(self) -> list[Guest]:
        """The guests who hold a seat."""
        return [guest for guest in self.guests if not guest.gone]

    @property
    def host(self) -> Guest | None:
        """Whoever opened the table or, while they have no seat, the longest seated."""
        return self.guest(self.table.host_id) or next(iter(self.seated), None)

    def guest(self, player_id: int | None) -> Guest | None:
        """Return the seated guest who is `player_id`, if there is one."""
        return next((g for g in self.seated if player_id and g.player_id == player_id), None)

    def balances(self) -> dict[int, Balance]:
        """Return, by game, the balance of everyone who has held a seat since loading."""
        return {
            guest.game_id: Balance(
                seat.chips,
                seat.stake,
                sum(h.stake for h in self.game.hands if h.seat == seat.number and not h.outcome),
                guest.ranked,
                guest.gone,
            )
            for guest in self.guests
            if (seat := self._seats.get(guest.game_id))
        }

    def welcome(self, guest: Guest, seat: Seat) -> None:
        """Put `guest` in the `seat` that the engine has just given out."""
        self.guests.append(guest)
        self._seats[guest.game_id] = seat
        self.table.active_at = self.now

    def bet(self, guest: Guest, amount: int) -> None:
        """Stake `amount` for `guest`, and deal if nobody else is awaited."""
        if amount != self._seats[guest.game_id].stake:
            guest.last_bet = amount
        self.game.bet(amount, guest.seat)
        self._moved(guest)

    def act(self, guest: Guest, action: Action) -> None:
        """Play `action` for `guest`."""
        self.game.act(action, guest.seat)
        self._moved(guest)

    def leave(self, guest: Guest, ending: Ending) -> None:
        """Cash `guest` out for the reason `ending`, now or when their round ends."""
        self._release(guest, ending)
        self._moved(guest)

    def remove(self, by: Guest, game_id: int | None) -> None:
        """Let the host `by` send away the guest whose game is `game_id`."""
        guest = next((g for g in self.seated if g.game_id == game_id and g is not by), None)
        if by is not self.host:
            raise IllegalMove("Only the host can remove a player.")
        if guest is None:
            raise IllegalMove("That player has already gone.")
        if self.game.turn:
            raise IllegalMove("A player can be removed only between rounds.")
        self.leave(guest, Ending.REMOVED)

    def set_coach(self, guest: Guest, coach: str, counting: str, perfect: bool) -> None:
        """Change the help that `guest` gets. Any hint unranks the game for good."""
        guest.coach, guest.counting, guest.perfect = coach, counting, perfect
        if guest.hinted:
            guest.ranked = False
            if guest.hinted_from is None:
                moves = [what for seat, _, what in self.game.log if seat == guest.seat]
                guest.hinted_from = sum(isinstance(what, Action) for what in moves)

    def catch_up(self) -> None:
        """Do what has fallen due, given that `clock.is_due` says that something has."""
        if clock.is_idle(self.table, self.now):
            for guest in self.seated:
                if guest.seat in self.game.seats:
                    self._release(guest, Ending.IDLE)
        elif clock.was_interrupted(self.table, self.now):
            self.table.deadline = None
        elif self.game.turn:
            guest = next(g for g in self.seated if g.seat == self.game.turn.seat)
            guest.step += 1
            self.game.time_up()
        else:
            self._deal()
        self._carry_on()

    def _release(self, guest: Guest, ending: Ending) -> None:
        """Tell the engine that `guest` is going, for the reason `ending`."""
        guest.ending = guest.ending or ending.value
        self.game.leave(guest.seat)

    def _moved(self, guest: Guest) -> None:
        """Use up the form that `guest` has just played, and see what follows."""
        guest.step += 1
        self.table.active_at = self.now
        self._carry_on()

    def _deal(self) -> None:
        """Deal to those who have bet, and count the others as sitting out."""
        game = self.game
        if game.log:
            self.sight = Sight.read(self.sight).after(game.rules, game.log).write()
        for guest in self.guests:
            guest.dealt_in = False
            if guest.gone or guest.ending:
                continue
            seat = game.seats[guest.seat]
            guest.dealt_in, guest.bankroll = seat.ready, seat.chips + seat.stake
            guest.sat_out = 0 if seat.ready else guest.sat_out + 1
            guest.hinted_from = 0 if guest.hinted else None
            if guest.sat_out >= MAX_SAT_OUT:
                self._release(guest, Ending.IDLE)
        game.deal()
        self._in_round, self._logged = True, 0

    def _carry_on(self) -> None:
        """Deal if every bet is in, notice who has gone, and set the timer."""
        game, table = self.game, self.table
        if game.seats and all(seat.ready for seat in game.seats.values()):
            self._deal()
        self.round_ended = self._in_round and game.turn is None
        for guest in self.seated:
            if guest.seat not in game.seats:
                guest.gone, guest.ending = True, guest.ending or Ending.BROKE.value

        if not table.shared or not (game.turn or any(s.ready for s in game.seats.values())):
            table.deadline = None
        elif table.deadline is None or len(game.log) != self._logged:
            table.deadline = self.now + timedelta(seconds=table.turn_seconds)
