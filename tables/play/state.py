"""A table in memory: the engine's game and the people around it, as `Table.state` stores them."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime

from gameplay import BlackjackGame, TableView, saving
from gameplay.log import bets
from gameplay.seats import Seat
from gameplay.sight import Sight
from tables.common.stored import checked
from tables.models import Betting, Table
from tables.play.occupants import Balance, Kit, Occupant, ScoreLine

FORMAT = 2
UNREADABLE = (AttributeError, LookupError, TypeError, ValueError)

MAX_MISSED = 3
"""The deals that a player who is away may miss."""


class DamagedTable(Exception):
    """A table's stored state cannot be read. The message names no card."""


@dataclass(eq=False)
class TableState:
    """All that there is to know of a table at the time `now`, hidden cards included."""

    table: Table
    engine: BlackjackGame
    occupants: list[Occupant]
    """In the order that they sat down."""
    sight: str
    """What the table had seen before the round on show, as text."""
    now: datetime
    departed: list[ScoreLine] = field(default_factory=list)
    """The scores of the latest players to go."""
    kit: Kit | None = None
    breaking_up: bool = False
    """Whether half of the players or more have gone, and nobody has pressed anything since."""
    round_ended: bool = False
    """Whether a round has ended since loading. A single move can end only one."""

    def __post_init__(self) -> None:
        """Note each player's seat: the engine forgets one that is cashed out, chips and all."""
        self._seats = {
            one.sitting_id: Seat(one.seat, self.table.starting_chips)
            if one.waiting
            else self.engine.seats[one.seat]
            for one in self.seated
        }

    @classmethod
    def load(cls, table: Table, now: datetime) -> "TableState":
        """Return `table` as it was stored, at the time `now`. Raises `DamagedTable`."""
        try:
            data = json.loads(table.state)
            if data["format"] != FORMAT:
                raise ValueError
            Sight.read(data["sight"])
            state = cls(
                table,
                saving.load(data["engine"], table.rules),
                [Occupant.read(occupant) for occupant in data["occupants"]],
                data["sight"],
                now,
                [checked(ScoreLine(**score)) for score in data.get("departed", ())],
                Kit.read(data["kit"]) if "kit" in data else None,
                data.get("breaking_up") is True,
            )
            state._check()
        except UNREADABLE as error:
            raise DamagedTable(f"Table {table.pk} is damaged ({type(error).__name__}).") from None
        return state

    def _check(self) -> None:
        """Raise `ValueError` unless the occupants fit the engine well enough to play on."""
        engine, dealt = self.engine, {hand.seat for hand in self.engine.hands}
        holders = [one.seat for one in self.occupants if not (one.gone or one.waiting)]
        fits = (
            dealt == {one.seat for one in self.occupants if one.dealt_in} == set(bets(engine.log))
            and len(holders) == len(set(holders) & engine.seats.keys())
            and engine.seats.keys() <= {*holders, *(dealt if engine.turn else ())}
            and (engine.turn or not any(one.waiting for one in self.seated))
            and len(engine.all_cards()) == engine.rules.cards
        )
        if not fits:
            raise ValueError

    def dump(self) -> str:
        """Return the text that `load` reads."""
        data = {
            "format": FORMAT,
            "engine": saving.save(self.engine),
            "occupants": [one.write() for one in self.occupants if one.dealt_in or not one.gone],
            "sight": self.sight,
            "departed": [asdict(score) for score in self.departed],
        }
        if self.kit:
            data["kit"] = self.kit.write()
        if self.breaking_up:
            data["breaking_up"] = True
        return json.dumps(data, separators=(",", ":"))

    @property
    def seated(self) -> list[Occupant]:
        """The people who hold a seat."""
        return [one for one in self.occupants if not one.gone and not one.computer]

    @property
    def computers(self) -> list[Occupant]:
        """The computer neighbours who hold a seat."""
        return [one for one in self.occupants if not one.gone and one.computer]

    @property
    def free_seats(self) -> int:
        """How many more people could sit down."""
        return self.table.seats - len(self.seated)

    @property
    def host(self) -> Occupant | None:
        """Whoever opened the table or, failing them, the longest seated. A contest's has none."""
        if self.table.contest_id:
            return None
        return self.occupant(self.table.host_id) or next(iter(self.seated), None)

    @property
    def scoreboard(self) -> list[ScoreLine]:
        """Everyone's gain here over finished rounds, the highest first."""
        return sorted([*map(self.score, self.seated), *self.departed], key=lambda one: -one.net)

    @property
    def awaited(self) -> list[Occupant]:
        """The people whose bets the deal waits for, in the order of play."""
        people = {one.seat: one for one in self.seated}
        return [
            one
            for seat in self.engine.in_order()
            if (one := people.get(seat.number))
            and not (self.seat_of(one).ready or one.away or one.sitting_out or one.ending)
        ]

    @property
    def deserted(self) -> bool:
        """Whether only those who are away are left, with no more deals to miss."""
        return bool(self.seated) and all(
            one.away and one.missed >= MAX_MISSED for one in self.seated
        )

    @property
    def has_bets(self) -> bool:
        """Whether anyone has bet on the next deal."""
        return any(seat.ready for seat in self.engine.seats.values())

    @property
    def winding_down(self) -> bool:
        """Whether the clock waits for no bet or decision, but for a sign that anyone is left."""
        quiet = self.breaking_up and not (self.engine.turn or self.has_bets)
        return self.deserted or (quiet and bool(self.seated))

    @property
    def bettor(self) -> Occupant | None:
        """Whose turn it is to bet, where bets are made in turn."""
        in_turn = self.table.betting == Betting.IN_TURN and not self.engine.turn
        return next(iter(self.awaited), None) if in_turn else None

    def occupant(self, player_id: int | None) -> Occupant | None:
        """Return the seated occupant who is `player_id`, if there is one."""
        return next((one for one in self.seated if player_id and one.player_id == player_id), None)

    def kit_of(self, player_id: int | None) -> Kit | None:
        """Return what `player_id` has here in place of their own settings, if anything."""
        return self.kit if player_id and player_id == self.table.host_id else None

    def seat_of(self, person: Occupant) -> Seat:
        """Return the chips of `person`, who has held a seat since loading."""
        return self._seats[person.sitting_id]

    def give_seat(self, person: Occupant, seat: Seat) -> None:
        """Note that `seat` holds the chips of `person`."""
        self._seats[person.sitting_id] = seat

    def rename(self, player_id: int, new_id: int | None, name: str, is_guest: bool) -> None:
        """Give `player_id` the key `new_id` and `name`, a guest's or not, wherever they show."""
        for one in self.occupants:
            if one.player_id == player_id:
                one.player_id, one.name, one.is_guest = new_id, name, is_guest
        self.departed = [
            replace(score, player_id=new_id, name=name, is_guest=is_guest)
            if score.player_id == player_id
            else score
            for score in self.departed
        ]

    def view(self) -> TableView:
        """Return the table as a watcher sees it: with no hidden card, and no sealed bet."""
        view = self.engine.view(None)
        view.seats.update({one.seat: self._on_show(self.seat_of(one)) for one in self.seated})
        return view

    def _on_show(self, seat: Seat) -> Seat:
        """Return what others may know of `seat`. A sealed bet stays among its chips."""
        if seat.ready and self.table.betting == Betting.SEALED:
            return Seat(seat.number, seat.chips + seat.stake, 0, True, seat.leaving)
        return seat.copy()

    def score(self, one: Occupant) -> ScoreLine:
        """Return the line of the person `one` on the scoreboard."""
        seat = self.seat_of(one)
        chips = one.bankroll if one.dealt_in and self.engine.turn else seat.chips + seat.stake
        net = one.earlier_net + chips - self.table.starting_chips
        return ScoreLine(
            one.career_id, one.player_id, one.name, one.is_guest, net, one.buy_ins, one.gone
        )

    def balances(self) -> dict[int, Balance]:
        """Return, by sitting, the balance of everyone who has held a seat since loading.

        The books learn of a sealed bet at the deal, so no page that reads them can tell it.
        """
        in_play: Counter[int] = Counter()
        for hand in self.engine.hands:
            in_play[hand.seat] += 0 if hand.outcome else hand.stake
        return {
            one.sitting_id: Balance(
                seat.chips,
                seat.stake + (in_play[one.seat] if one.dealt_in else 0),
                seat.chips + seat.stake if one.ranked else None,
                one.gone,
            )
            for one in self.occupants
            if (held := self._seats.get(one.sitting_id)) and (seat := self._on_show(held))
        }
