"""What one viewer's page shows of a table. Templates get this, and never the sitting."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from gameplay import TableView
from gameplay.hands import DEALER
from gameplay.seats import Seat
from gameplay.view import HandView
from tables.display import wording
from tables.display.dealing import DealingOrder
from tables.models import Ending, Player, Sitting, Table
from tables.play.occupants import Occupant
from tables.play.state import TableState


class Place(NamedTuple):
    """Someone at the table, with what lies in front of them."""

    occupant: Occupant
    seat: Seat | None
    """`None` once they have gone."""
    hands: list[HandView]


@dataclass(slots=True)
class Scene:
    """A table from one chair, or from behind the rail."""

    url: str
    version: int
    seats: int
    turn_seconds: int
    stacked: bool
    view: TableView
    order: DealingOrder
    sight: str
    me: Occupant | None
    """The viewer, if they hold a seat."""
    own: Place | None
    """The viewer's place. It outlasts their seat for as long as their last hand shows."""
    others: list[Place]
    names: dict[int, str]
    """Whose the hands on show are, by seat."""
    host: Occupant | None
    ended: Sitting | None
    """The last sitting here of a viewer who has no seat."""
    seconds_left: int
    """0 when no timer is running."""

    @classmethod
    def of(cls, state: TableState, viewer: Player) -> "Scene":
        """Return `state` as `viewer` may see it."""
        table, me = state.table, state.occupant(viewer.pk)
        view = state.engine.view(me.seat if me else None)
        places = [
            Place(
                occupant,
                None if occupant.gone else view.seats[occupant.seat],
                view.hands_of(occupant.seat) if occupant.dealt_in else [],
            )
            for occupant in sorted(
                state.occupants, key=lambda occupant: (occupant.gone, occupant.seat)
            )
            if not occupant.gone or (occupant.dealt_in and not state.occupant(occupant.player_id))
        ]
        own = next((place for place in places if place.occupant.player_id == viewer.pk), None)
        return cls(
            url=table.url,
            version=table.version,
            seats=table.seats,
            turn_seconds=table.turn_seconds,
            stacked=table.stacked,
            view=view,
            order=DealingOrder.of(view.log),
            sight=state.sight,
            me=me,
            own=own,
            others=[place for place in places if place is not own],
            names={
                occupant.seat: occupant.name for occupant in state.occupants if occupant.dealt_in
            },
            host=state.host,
            ended=None if me else _last_sitting(table, viewer),
            seconds_left=ceil((table.deadline - state.now).total_seconds())
            if table.deadline
            else 0,
        )

    @property
    def phase(self) -> str:
        """Which controls the viewer gets: `bet`, `decide`, `wait` or `out`."""
        if self.me is None:
            return "out"
        if self.view.actions:
            return "decide"
        return "wait" if self.view.turn or self.seat.ready else "bet"

    @property
    def seat(self) -> Seat:
        """The viewer's chips and waiting stake: for a viewer with no seat, as they left."""
        if self.me:
            return self.view.seats[self.me.seat]
        return Seat(DEALER, self.ended.chips if self.ended else 0)

    @property
    def hands(self) -> list[HandView]:
        """The viewer's hands."""
        return self.own.hands if self.own else []

    @property
    def stake(self) -> int:
        """All that the viewer has on the table."""
        return self.seat.stake + sum(hand.stake for hand in self.hands if not hand.outcome)

    @property
    def top_bet(self) -> int:
        """The most that the viewer could bet."""
        rules, seat = self.view.rules, self.seat
        most = min(seat.chips + seat.stake, rules.max_bet or seat.chips + seat.stake)
        return max(most - most % rules.bet_step, seat.stake)

    @property
    def usual_bet(self) -> int:
        """What the bet field starts with: a tied stake, or else the last bet."""
        return self.seat.stake or min((self.me and self.me.last_bet) or 10, self.top_bet)

    @property
    def can_join(self) -> bool:
        """Whether a viewer with no seat could take one."""
        barred = self.ended is not None and self.ended.ending == Ending.REMOVED
        return len(self.view.seats) < self.seats > 1 and not barred

    @property
    def outcome(self) -> str:
        """How the viewer's hands came out, once they all have."""
        return wording.outcome(self.view, self.hands[0].seat) if self.hands else ""

    @property
    def status(self) -> str:
        """What a shared table is waiting for."""
        if self.seats == 1:
            return ""
        if turn := self.view.turn:
            return "Your turn." if self.view.actions else f"{self.names[turn.seat]} is playing."
        late = [p.occupant.name for p in self.others if p.seat and not p.seat.ready]
        if self.phase == "bet":
            return "Place your bet."
        return f"Waiting for {late[0] if len(late) == 1 else 'bets'}." if late else ""

    @property
    def narration(self) -> str:
        """The latest move, for a screen reader."""
        return wording.narrate(self.view, self.hands[0].seat if self.hands else None, self.names)


def _last_sitting(table: Table, player: Player) -> Sitting | None:
    # They may have sat down again since the table was read.
    ended = table.sittings.filter(career__player=player, ended_at__isnull=False)
    return ended.order_by("pk").last()
