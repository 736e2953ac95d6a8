"""A table in memory: the engine's game, the occupants in its seats, and its timers. No queries."""

import json
from datetime import datetime, timedelta

from gameplay import Action, BlackjackGame, IllegalMove, saving
from gameplay.log import decisions
from gameplay.seats import Seat
from gameplay.sight import Sight
from tables.coach.options import CoachOptions
from tables.models import Ending, Table
from tables.play import clock
from tables.play.occupants import Balance, Occupant

FORMAT = 2
MAX_SAT_OUT = 3


class TableState:
    """Turns players' moves and the passing of time into calls on the engine."""

    def __init__(
        self,
        table: Table,
        engine: BlackjackGame,
        occupants: list[Occupant],
        sight: str,
        now: datetime,
    ) -> None:
        """Put `occupants` around `engine` at `table`, at the time `now`."""
        self.table = table
        self.engine = engine
        self.occupants = occupants
        """In the order that they sat down."""
        self.sight = sight
        """What the table had seen before the round on show, as text."""
        self.now = now
        self.round_ended = False
        """Whether a round has ended since loading. A single move can end only one."""
        self._in_round = engine.turn is not None
        self._logged = len(engine.log)
        # The engine forgets a seat when it is cashed out, but its last chips are still to book.
        self._seats = {occupant.sitting_id: engine.seats[occupant.seat] for occupant in self.seated}

    @classmethod
    def load(cls, table: Table, now: datetime) -> "TableState":
        """Return `table` as it was stored, at the time `now`."""
        data = json.loads(table.state)
        occupants = [Occupant.read(occupant) for occupant in data["occupants"]]
        return cls(table, saving.load(data["engine"], table.rules), occupants, data["sight"], now)

    def dump(self) -> str:
        """Return the text that `load` reads."""
        data = {
            "format": FORMAT,
            "engine": saving.save(self.engine),
            "occupants": [one.write() for one in self.occupants if one.dealt_in or not one.gone],
            "sight": self.sight,
        }
        return json.dumps(data, separators=(",", ":"))

    @property
    def seated(self) -> list[Occupant]:
        """The occupants who hold a seat."""
        return [occupant for occupant in self.occupants if not occupant.gone]

    @property
    def host(self) -> Occupant | None:
        """Whoever opened the table or, while they have no seat, the longest seated."""
        return self.occupant(self.table.host_id) or next(iter(self.seated), None)

    def occupant(self, player_id: int | None) -> Occupant | None:
        """Return the seated occupant who is `player_id`, if there is one."""
        return next((g for g in self.seated if player_id and g.player_id == player_id), None)

    def balances(self) -> dict[int, Balance]:
        """Return, by game, the balance of everyone who has held a seat since loading."""
        return {
            occupant.sitting_id: Balance(
                seat.chips,
                seat.stake,
                sum(h.stake for h in self.engine.hands if h.seat == seat.number and not h.outcome),
                occupant.ranked,
                occupant.gone,
            )
            for occupant in self.occupants
            if (seat := self._seats.get(occupant.sitting_id))
        }

    def welcome(self, occupant: Occupant, seat: Seat) -> None:
        """Put `occupant` in the `seat` that the engine has just given out."""
        self.occupants.append(occupant)
        self._seats[occupant.sitting_id] = seat
        self.table.active_at = self.now

    def bet(self, occupant: Occupant, amount: int) -> None:
        """Stake `amount` for `occupant`, and deal if nobody else is awaited."""
        if amount != self._seats[occupant.sitting_id].stake:
            occupant.last_bet = amount
        self.engine.bet(amount, occupant.seat)
        self._moved(occupant)

    def act(self, occupant: Occupant, action: Action) -> None:
        """Play `action` for `occupant`."""
        self.engine.act(action, occupant.seat)
        self._moved(occupant)

    def leave(self, occupant: Occupant, ending: Ending) -> None:
        """Cash `occupant` out for the reason `ending`, now or when their round ends."""
        self._release(occupant, ending)
        self._moved(occupant)

    def remove(self, by: Occupant, sitting_id: int | None) -> None:
        """Let the host `by` send away the occupant whose game is `sitting_id`."""
        occupant = next(
            (g for g in self.seated if g.sitting_id == sitting_id and g is not by), None
        )
        if by is not self.host:
            raise IllegalMove("Only the host can remove a player.")
        if occupant is None:
            raise IllegalMove("That player has already gone.")
        if self.engine.turn:
            raise IllegalMove("A player can be removed only between rounds.")
        self.leave(occupant, Ending.REMOVED)

    def set_coach(self, occupant: Occupant, options: CoachOptions) -> None:
        """Change the help that `occupant` gets. Any hint unranks the game for good."""
        occupant.options = options
        if occupant.options.hinted:
            occupant.ranked = False
            if occupant.hinted_from is None:
                occupant.hinted_from = len(decisions(self.engine.log, occupant.seat))

    def catch_up(self) -> None:
        """Do what has fallen due, given that `clock.is_due` says that something has."""
        if clock.is_idle(self.table, self.now):
            for occupant in self.seated:
                if occupant.seat in self.engine.seats:
                    self._release(occupant, Ending.IDLE)
        elif clock.was_interrupted(self.table, self.now):
            self.table.deadline = None
        elif self.engine.turn:
            occupant = next(g for g in self.seated if g.seat == self.engine.turn.seat)
            occupant.step += 1
            self.engine.time_up()
        else:
            self._deal()
        self._carry_on()

    def _release(self, occupant: Occupant, ending: Ending) -> None:
        """Tell the engine that `occupant` is going, for the reason `ending`."""
        occupant.ending = occupant.ending or ending.value
        self.engine.leave(occupant.seat)

    def _moved(self, occupant: Occupant) -> None:
        """Use up the form that `occupant` has just played, and see what follows."""
        occupant.step += 1
        self.table.active_at = self.now
        self._carry_on()

    def _deal(self) -> None:
        """Deal to those who have bet, and count the others as sitting out."""
        engine = self.engine
        if engine.log:
            self.sight = Sight.read(self.sight).after(engine.rules, engine.log).write()
        for occupant in self.occupants:
            occupant.dealt_in = False
            if occupant.gone or occupant.ending:
                continue
            seat = engine.seats[occupant.seat]
            occupant.dealt_in, occupant.bankroll = seat.ready, seat.chips + seat.stake
            occupant.missed = 0 if seat.ready else occupant.missed + 1
            occupant.hinted_from = 0 if occupant.options.hinted else None
            if occupant.missed >= MAX_SAT_OUT:
                self._release(occupant, Ending.IDLE)
        engine.deal()
        self._in_round, self._logged = True, 0

    def _carry_on(self) -> None:
        """Deal if every bet is in, notice who has gone, and set the timer."""
        engine, table = self.engine, self.table
        if engine.seats and all(seat.ready for seat in engine.seats.values()):
            self._deal()
        self.round_ended = self._in_round and engine.turn is None
        for occupant in self.seated:
            if occupant.seat not in engine.seats:
                occupant.gone, occupant.ending = True, occupant.ending or Ending.BROKE.value

        if not table.shared or not (engine.turn or any(s.ready for s in engine.seats.values())):
            table.deadline = None
        elif table.deadline is None or len(engine.log) != self._logged:
            table.deadline = self.now + timedelta(seconds=table.turn_seconds)
