"""What one viewer's page shows of a table. Templates get this, and never the hidden cards."""

from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest
from django.utils.functional import cached_property

from gameplay import TableView
from gameplay.hands import DEALER
from gameplay.seats import Seat
from gameplay.view import HandView
from tables.common.language import plural, say
from tables.display import wording
from tables.joining.addresses import JoinCode, site_address
from tables.models import Betting, Player, Sitting
from tables.models.names import person
from tables.play.admission import NoSeat, last_sitting, why_no_seat
from tables.play.occupants import Occupant
from tables.play.overview import Overview, overview
from tables.play.places import Place, set_round
from tables.play.state import MAX_MISSED, TableState

JUST = timedelta(seconds=3)


@dataclass
class Scene:
    """A table from one chair, or from behind the rail."""

    table: Overview
    view: TableView
    occupant: Occupant | None
    """The viewer, while they hold a seat or their last hand shows."""
    me: Occupant | None
    """The viewer, while they hold a seat."""
    own: Place | None
    """The place of `occupant`."""
    hands: list[HandView]
    """The viewer's hands."""
    others: dict[str, Place]
    """The other places by spot, in the order of their seats."""
    code: str | None
    ended: Sitting | None
    """The last sitting here of a viewer who has no seat."""
    no_seat: NoSeat | None
    """Why a viewer who has no seat could not take one."""
    sees_name_first: bool
    """Whether the viewer is a guest who is new here, and so sits down from the invitation."""
    own_yardstick: str
    """The viewer's at a table that Learn set up for them, where it may not be their usual one."""

    @classmethod
    def of(cls, state: TableState, viewer: Player) -> "Scene":
        """Return `state` as `viewer` may see it. Raises `Removed` if they may not."""
        table, player_id = overview(state), viewer.pk
        occupant, own, places, view = None, None, [], table.view
        for one, place in table.places:
            if player_id and one.player_id == player_id:
                occupant, own = one, place
            else:
                places.append(place)
        me = occupant if occupant and not occupant.gone else None
        if me and (actions := state.engine.legal_actions(me.seat)):
            view = view._replace(actions=actions)
        if me and table.betting == Betting.SEALED:  # Only its owner sees a sealed bet.
            view = view._replace(seats=view.seats | {me.seat: state.seat_of(me).copy()})
        kit = state.kit_of(player_id)
        ended = None if me else last_sitting(state.table, player_id)
        return cls(
            table,
            view,
            occupant,
            me,
            own,
            hands=[laid.hand for laid in own.hands] if own else [],
            others=set_round(places, own, playing=view.turn is not None),
            code=state.table.code if me else None,
            ended=ended,
            no_seat=None if me else why_no_seat(state, player_id, ended),
            sees_name_first=viewer.is_guest and not (me or ended),
            own_yardstick=kit.options.yardstick if kit else "",
        )

    @cached_property
    def phase(self) -> str:
        """Which controls the viewer gets: `bet`, `decide`, `wait` or `out`."""
        if self.me is None:
            return "out"
        if self.view.actions and self.me.dealt_in:
            return "decide"
        anothers_turn = self.view.turn or self.table.bettor not in (None, self.me)
        return "wait" if anothers_turn or self.seat.ready else "bet"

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
        return self.table.shared and self.me is not None and self.me is self.table.host

    @property
    def resting(self) -> str:
        """Why nobody waits for the viewer, if nobody does, and what may come of it."""
        if not (self.me and self.me.away):
            return say("You are sitting out this round.") if self.me and self.me.sitting_out else ""
        if self.table.contest:
            return say("You are away, so you bet the minimum and stand.")
        if self.table.deserted:
            return say("You are away, and the others have left. You will soon be cashed out.")
        if (deals := MAX_MISSED - self.me.missed) > 1:
            return plural(
                deals,
                "You are away, and may be cashed out after {n} more deal.",
                "You are away, and may be cashed out after {n} more deals.",
            )
        return say("You are away, and may be cashed out at the next deal.")

    @property
    def can_deal_now(self) -> bool:
        """Whether the viewer could cut the wait for bets short."""
        return self.hosting and not self.view.turn and self.table.seconds_left > 0

    @property
    def bound_for_board(self) -> bool:
        """Whether a contest's page moves on: the viewer's game has just ended, or all have."""
        ended_at = self.ended and self.ended.ended_at
        just_now = ended_at and self.table.now - ended_at < JUST
        return not self.table.seated or bool(self.occupant and just_now)

    @property
    def realistic(self) -> bool:
        """Whether the viewer has chosen to do without totals and the number of cards left."""
        return self.occupant is not None and self.occupant.options.realistic

    @property
    def pace(self) -> int:
        """The milliseconds for each card when computers hold hands, and otherwise 0."""
        computers = any(place.computer and place.hands for place in self.others.values())
        return self.occupant.options.pace if computers and self.occupant else 0

    @property
    def controls_would_tell(self) -> bool:
        """Whether the viewer's game could end with the round on show, or has."""
        if self.view.turn or not (self.hands and self.occupant):
            return False
        spare = self.occupant.bankroll - sum(hand.stake for hand in self.hands)
        return self.me is None or spare < self.view.rules.min_bet

    @property
    def outcome(self) -> str:
        """How the viewer's hands came out, once they all have."""
        if not self.hands:
            return ""
        return wording.outcome(self.view, self.hands[0].seat, not self.realistic, bool(self.me))

    @property
    def call(self) -> str:
        """What the clock is waiting for from the viewer, for the tab's title."""
        if not self.table.seconds_left or self.resting or self.phase not in ("decide", "bet"):
            return ""
        return say("Your turn") if self.phase == "decide" else say("Your bet")

    @property
    def status(self) -> str:
        """What the table is waiting for, or what the viewer should know before they bet."""
        phase = self.phase
        if phase == "bet" and self.resting:
            return self.resting
        if phase == "bet" and (riding := self.seat.stake):
            stake = wording.money(riding)
            if self.top_bet > riding:
                return say("Your tied {stake} rides. Play it, or raise it first.", stake=stake)
            return say("Your tied {stake} rides. Play it, or leave with it.", stake=stake)
        if not self.table.shared:
            return ""
        if phase == "decide":
            return say("Your turn.")
        if turn := self.view.turn:
            return say("{name} is playing.", name=self.table.names[turn.seat])
        race = self.table.race
        news = say("This is the last round.") if race and race.left == 1 else ""
        return f"{news} {self._bets_awaited()}".strip()

    def _bets_awaited(self) -> str:
        if self.phase == "bet":
            return say("Place your bet.")
        if bettor := self.table.bettor:
            return say("{name} is betting.", name=str(bettor))
        late = [
            one
            for one in self.table.seated.values()
            if not (self.view.seats[one.seat].ready or one.away or one.sitting_out)
        ]
        if len(late) == 1:
            return say("Waiting for {name}.", name=str(late[0]))
        return say("Waiting for bets.") if late else ""

    @property
    def narration(self) -> str:
        """The latest move, for a screen reader."""
        if bet := self.table.race and self.table.race.latest_bet:
            return say(
                "{name} bets {amount}.", name=person(bet.name), amount=wording.money(bet.bet)
            )
        seat = self.hands[0].seat if self.hands else None
        return wording.narrate(self.view, seat, self.table.names, not self.realistic)

    def invitation(self, request: HttpRequest) -> JoinCode | None:
        """Return how the viewer, who made `request`, can ask friends in, while there is room."""
        if self.code and self.table.free_seats and not self.table.locked:
            return JoinCode(self.code, site_address(request))
        return None
