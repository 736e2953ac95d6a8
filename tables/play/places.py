"""The places at a table, and where a page sets them round the viewer."""

from typing import NamedTuple

from django.utils.translation import pgettext_lazy

from gameplay import TableView
from gameplay.seats import Seat
from tables.common.language import Words, fill
from tables.display import wording
from tables.display.dealing import DealingOrder, Laid
from tables.models.names import person
from tables.play.occupants import REACTIONS, Occupant
from tables.play.state import TableState

REACTION_SHOWS_SECONDS = 5
EACH_SIDE = 3
"""How many places fit on each side of the viewer."""
DOING = Words(
    {
        # Translators: A word or two under another player's name, in very little room.
        "broke": pgettext_lazy("player", "broke"),
        "removed": pgettext_lazy("player", "removed"),
        "finished": pgettext_lazy("player", "finished"),
        "left": pgettext_lazy("player", "left"),
        "leaving": pgettext_lazy("player", "leaving"),
        "away": pgettext_lazy("player", "away"),
        "sitting_out": pgettext_lazy("player", "sits out"),
        "sealed": pgettext_lazy("player", "has bet"),
        "bet": pgettext_lazy("player", "bets {amount}"),
        # Translators: Their stake stays on the table after a tie.
        "riding": pgettext_lazy("player", "tied {amount}"),
    }
)
"""What a place says, by its `status`."""
GONE = ("broke", "removed", "finished")
"""Each `Ending` that is not plain leaving."""


class Place(NamedTuple):
    """What everyone sees of someone at the table. It is a value, so its drawing can be kept.

    Its fields are the same in every language, and its properties are in the reader's.
    """

    seat: int
    name: str
    sitting_id: int
    computer: bool
    guest: bool
    """Whether they are marked as one."""
    host: bool
    chips: int | None
    """`None` for a computer, or once they have gone."""
    hands: tuple[Laid, ...]
    to_play: bool
    """Whether it is their turn to decide, or to bet."""
    status: str
    """Which of `DOING` they are, if any."""
    reaction: str
    """Which of `REACTIONS` they have just said, if any."""
    reacted_at: float
    button: bool = False
    """Whether they go first: in the round in play, or else in the next."""
    bet: int | None = 0
    """What they have put up for the next deal, or `None` if that is sealed."""

    @property
    def called(self) -> str:
        """Their name."""
        return wording.computer(self.seat) if self.computer else person(self.name)

    @property
    def doing(self) -> str:
        """A word or two on why they hold no hand, or what they have put up for the next."""
        return self.status and fill(DOING[self.status], amount=wording.money(self.bet or 0))


def places_at(
    state: TableState, view: TableView, order: DealingOrder, mark_guests: bool
) -> list[tuple[Occupant, Place]]:
    """Return who shows in `view` of `state`. Of two at one seat, the later has the better claim."""
    host, bettor = state.host, state.bettor
    return [
        (one, _place(state, view, order, one, one is host, one is bettor, mark_guests))
        for one in sorted(state.occupants, key=lambda one: _claim(one, view))
        if not one.gone or (one.dealt_in and not state.occupant(one.player_id))
    ]


def set_round(places: list[Place], own: Place | None, playing: bool) -> dict[str, Place]:
    """Return the `places` by their spots round `own`, so that play runs from left to right.

    `l1` is next to the viewer on the left, `r2` second on the right, and `c` in the middle.
    """
    by_seat = {place.seat: place for place in places}
    if own and (own.hands or not playing):
        by_seat.pop(own.seat, None)
    seats = sorted(by_seat)
    full = len(seats) > 2 * EACH_SIDE
    earlier = len(seats) // 2 if own is None or full else sum(seat < own.seat for seat in seats)
    ring = seats[earlier:] + seats[:earlier]
    spots = {ring.pop(0): "c"} if full else {}
    on_right = min((len(ring) + (earlier < len(seats))) // 2, EACH_SIDE)
    for number, seat in enumerate(ring):
        spots[seat] = f"r{number + 1}" if number < on_right else f"l{len(ring) - number}"
    return {spots[seat]: by_seat[seat] for seat in seats}


def _claim(one: Occupant, view: TableView) -> tuple[bool, bool]:
    """Rank those who share a seat. Its hand shows until a person is there to bet."""
    return not (view.turn or one.gone or one.computer), one.dealt_in


def _place(
    state: TableState,
    view: TableView,
    order: DealingOrder,
    one: Occupant,
    host: bool,
    bettor: bool,
    mark_guests: bool,
) -> Place:
    seat = None if one.gone or one.computer else view.seats[one.seat]
    hands = order.lay(view.hands_of(one.seat)) if one.dealt_in else ()
    recent = 0 <= state.now.timestamp() - one.reacted_at < REACTION_SHOWS_SECONDS
    return Place(
        one.seat,
        one.name,
        one.sitting_id,
        one.computer,
        one.is_guest and mark_guests,
        host,
        seat.chips if seat else None,
        hands,
        to_play=one.dealt_in and view.turn.seat == one.seat if view.turn else bettor,
        status=_status(one, seat, missing_round=view.turn is not None and not hands),
        reaction=one.reaction if recent and one.reaction in REACTIONS else "",
        reacted_at=one.reacted_at,
        button=not one.gone and one.seat == state.engine.button,
        bet=(seat.stake or (None if seat.ready else 0)) if seat else 0,
    )


def _status(one: Occupant, seat: Seat | None, missing_round: bool) -> str:
    if one.computer:
        return ""
    if seat is None:
        return one.ending if one.ending in GONE else "left"
    if one.ending:
        return "leaving"
    if one.away:
        return "away"
    if one.sitting_out or missing_round:
        return "sitting_out"
    if not seat.stake:
        return "sealed" if seat.ready else ""
    return "bet" if seat.ready else "riding"
