"""How a Chips contest stands at one of its tables. Only finished rounds move a stack or a place."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gameplay import TableView
from tables.models import Ending, Entrant
from tables.play.occupants import Occupant
from tables.play.state import TableState

STAYING = ("", Ending.FINISHED)
"""The endings of those who are ranked by their chips."""


class Stack(NamedTuple):
    """One player's chips, as everyone sees them."""

    seat: int
    name: str
    chips: int
    """After their last finished round, so any bet is among them."""
    bet: int
    """What they have on this round, or 0 while it is sealed."""
    has_bet: bool
    out: bool


class Position(NamedTuple):
    """A place among so many players. Equals share one."""

    place: int
    of: int
    shared: bool

    @classmethod
    def among(cls, chips: int, stacks: Collection[int]) -> "Position":
        """Return the place of `chips`, which is one of the `stacks`."""
        ranked = sorted(stacks, reverse=True)
        return cls(1 + ranked.index(chips), len(ranked), ranked.count(chips) > 1)


@dataclass
class Race:
    """The stacks at one table, and the rounds that are left to change them."""

    contest_id: int
    table_id: int
    starting_chips: int
    left: int
    """The rounds that are not finished, one in play included."""
    stacks: tuple[Stack, ...]
    """In the order of their seats."""
    latest_bet: Stack | None
    """Where bets are made in turn, the last player to have chosen one, until the deal."""

    def at_table(self, seat: int) -> Position | None:
        """Return the place here of the player at `seat`, among those who are still in."""
        return self._position(seat, ())

    def overall(self, seat: int) -> Position | None:
        """Return the same over all tables, if others are still in at another."""
        return self._position(seat, self._elsewhere) if self._elsewhere else None

    def _position(self, seat: int, others: Collection[int]) -> Position | None:
        here = {stack.seat: stack.chips for stack in self.stacks if not stack.out}
        return Position.among(here[seat], [*here.values(), *others]) if seat in here else None

    @cached_property
    def _elsewhere(self) -> list[int]:
        """The stacks at the other tables. It costs a query, so only a page that shows it asks."""
        entrants = Entrant.objects.filter(contest=self.contest_id, removed=False)
        games = entrants.values_list("sitting__table", "sitting__ending", "sitting__net")
        # Asked for by its ending, a game would be sought among those of every contest ever held.
        return [
            self.starting_chips + net
            for table, ending, net in games
            if ending in STAYING and table != self.table_id
        ]


def race_at(state: TableState, view: TableView) -> Race | None:
    """Return how a watcher's `view` of `state` stands, if it is a table of a Chips contest."""
    table = state.table
    if not (table.contest and table.shared):
        return None
    on_show = (one for one in state.occupants if one.dealt_in or not one.gone)
    stacks = {one.seat: _stack(state, view, one) for one in on_show}
    order = () if view.turn else state.engine.in_order()
    present = {one.seat for one in state.seated if not one.away}
    bets = [stacks[seat.number] for seat in order if seat.ready and seat.number in present]
    return Race(
        table.contest.pk,
        table.pk,
        table.starting_chips,
        left=table.contest.rounds - view.round + bool(view.turn) if state.seated else 0,
        stacks=tuple(sorted(stacks.values())),
        latest_bet=bets[-1] if bets and state.bettor else None,
    )


def _stack(state: TableState, view: TableView, one: Occupant) -> Stack:
    out = one.ending not in STAYING
    if one.gone:
        net = sum(score.net for score in state.departed if score.career_id == one.career_id)
        return Stack(one.seat, one.name, state.table.starting_chips + net, 0, False, out)
    if view.turn:
        bet = sum(hand.stake for hand in view.hands_of(one.seat))
        return Stack(one.seat, one.name, one.bankroll, bet, True, out)
    seat = view.seats[one.seat]
    return Stack(one.seat, one.name, seat.chips + seat.stake, seat.stake, seat.ready, out)
