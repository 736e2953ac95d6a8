"""What one viewer's page shows of a table. Templates get this, and never the hidden cards."""

from dataclasses import dataclass
from math import ceil
from typing import ClassVar

from django.http import HttpRequest

from gameplay import TableView
from gameplay.hands import DEALER
from gameplay.log import Shuffled
from gameplay.seats import Seat
from gameplay.view import HandView
from tables.display import wording
from tables.display.dealing import DealingOrder
from tables.joining.addresses import JoinCode, site_address
from tables.models import Contest, Ending, Player, Sitting, Table
from tables.play.croupier import MAX_MISSED
from tables.play.occupants import REACTIONS, Occupant, Score
from tables.play.places import Place, lay_out
from tables.play.state import TableState


@dataclass(slots=True)
class Scene:
    """A table from one chair, or from behind the rail."""

    reactions: ClassVar = REACTIONS

    url: str
    version: int
    shared: bool
    free_seats: int
    turn_seconds: int
    starting_chips: int
    stacked: bool
    lesson: str
    contest: Contest | None
    code: str | None
    locked: bool
    listed: bool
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
    scores: list[Score]
    seated: dict[int, Occupant]
    """Who is seated, by career."""
    ended: Sitting | None
    """The last sitting here of a viewer who has no seat."""
    seconds_left: int
    """0 when no timer is running."""

    @classmethod
    def of(cls, state: TableState, viewer: Player) -> "Scene":
        """Return `state` as `viewer` may see it."""
        table, me = state.table, state.occupant(viewer.pk)
        view = state.view(me)
        own, others = lay_out(state, view, viewer.pk)
        seconds = (table.deadline - state.now).total_seconds() if table.deadline else None
        return cls(
            url=table.url,
            version=table.version,
            shared=table.shared,
            free_seats=state.free_seats,
            turn_seconds=table.turn_seconds,
            starting_chips=table.starting_chips,
            stacked=table.stacked,
            lesson=table.lesson,
            contest=table.contest,
            code=table.code if me else None,
            locked=table.locked,
            listed=table.listed,
            view=view,
            order=DealingOrder.of(view.log),
            sight=state.sight,
            me=me,
            own=own,
            others=others,
            names={one.seat: one.name for one in state.occupants if one.dealt_in},
            host=state.host,
            scores=state.scoreboard if table.shared else [],
            seated={one.career_id: one for one in state.seated},
            ended=None if me else _last_sitting(table, viewer),
            seconds_left=0 if seconds is None else max(ceil(seconds), 1),
        )

    @property
    def phase(self) -> str:
        """Which controls the viewer gets: `bet`, `decide`, `wait` or `out`."""
        if self.me is None:
            return "out"
        if self.view.actions and self.me.dealt_in:
            return "decide"
        return "wait" if self.view.turn or self.seat.ready else "bet"

    @property
    def step(self) -> int:
        """What the viewer's forms answer: their seat's step, or else their last sitting here."""
        return self.me.step if self.me else self.ended.pk if self.ended else 0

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
    def hosting(self) -> bool:
        """Whether the viewer is the host of a shared table."""
        return self.shared and self.me is not None and self.me is self.host

    @property
    def resting(self) -> str:
        """Why nobody waits for the viewer, if nobody does, and what may come of it."""
        if not (self.me and self.me.away):
            return "You are sitting out this round." if self.me and self.me.sitting_out else ""
        if self.contest:
            return "You are away, so you bet the minimum and stand."
        deals = MAX_MISSED - self.me.missed
        when = f"after {deals} more deals" if deals > 1 else "at the next deal"
        return f"You are away, and may be cashed out {when}."

    @property
    def can_deal_now(self) -> bool:
        """Whether the viewer could cut the wait for bets short."""
        return self.hosting and not self.view.turn and self.seconds_left > 0

    @property
    def no_seat(self) -> str:
        """Why a viewer with no seat could not take one, if they could not."""
        if self.contest:
            return "These seats belong to a contest."
        if not self.shared or (self.ended and self.ended.ending == Ending.REMOVED):
            return "You cannot sit here again."
        if self.locked and not self.ended:
            return "The host has locked this table."
        return "" if self.free_seats else "Every seat is taken."

    @property
    def realistic(self) -> bool:
        """Whether the viewer has chosen to do without totals and the number of cards left."""
        return self.own is not None and self.own.occupant.options.realistic

    @property
    def pace(self) -> int:
        """The milliseconds for each card when computers hold hands, and otherwise 0."""
        computers = any(place.occupant.computer and place.hands for place in self.others)
        return self.own.occupant.options.pace if computers and self.own else 0

    @property
    def shuffled_at(self) -> int | None:
        """Where in this round's log the cards were reshuffled, unless every deal is."""
        if self.view.rules.shuffle_each_deal:
            return None
        shuffles = (at for at, event in enumerate(self.view.log) if isinstance(event, Shuffled))
        return next(shuffles, None)

    @property
    def outcome(self) -> str:
        """How the viewer's hands came out, once they all have."""
        if not self.hands:
            return ""
        return wording.outcome(self.view, self.hands[0].seat, not self.realistic, bool(self.me))

    @property
    def call(self) -> str:
        """What the clock is waiting for from the viewer, for the tab's title."""
        if not self.seconds_left or self.resting:
            return ""
        return {"decide": "Your turn", "bet": "Your bet"}.get(self.phase, "")

    @property
    def status(self) -> str:
        """What the table is waiting for, or what the viewer should know before they bet."""
        phase = self.phase
        if phase == "bet" and self.resting:
            return self.resting
        if phase == "bet" and (riding := self.seat.stake):
            other = "raise it first" if self.top_bet > riding else "leave with it"
            return f"Your tied {wording.money(riding)} rides. Play it, or {other}."
        if not self.shared:
            return ""
        if turn := self.view.turn:
            return "Your turn." if phase == "decide" else f"{self.names[turn.seat]} is playing."
        if phase == "bet":
            return "Place your bet."
        late = [
            one.name
            for one in self.seated.values()
            if not (self.view.seats[one.seat].ready or one.away or one.sitting_out)
        ]
        return f"Waiting for {late[0] if len(late) == 1 else 'bets'}." if late else ""

    @property
    def narration(self) -> str:
        """The latest move, for a screen reader."""
        seat = self.hands[0].seat if self.hands else None
        return wording.narrate(self.view, seat, self.names, not self.realistic)

    def invitation(self, request: HttpRequest) -> JoinCode | None:
        """Return how the viewer, who made `request`, can ask friends in, while there is room."""
        if self.code and self.free_seats and not self.locked:
            return JoinCode(self.code, site_address(request))
        return None


def _last_sitting(table: Table, player: Player) -> Sitting | None:
    # They may have sat down again since the table was read.
    ended = table.sittings.filter(career__player=player, ended_at__isnull=False)
    return ended.order_by("pk").last()
