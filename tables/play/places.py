"""The places at a table, and where a page sets them round the viewer."""

from dataclasses import dataclass

from gameplay import TableView
from gameplay.seats import Seat
from gameplay.view import HandView
from tables.play.occupants import REACTIONS, Occupant
from tables.play.state import TableState

REACTION_SHOWS_SECONDS = 5
EACH_SIDE = 3
"""How many places fit on each side of the viewer."""


@dataclass(slots=True)
class Place:
    """Someone at the table, with what lies in front of them."""

    occupant: Occupant
    seat: Seat | None
    """`None` once they have gone."""
    hands: list[HandView]
    to_play: bool
    doing: str
    """A word or two on why they hold no hand, or what they have put up for the next."""
    reaction: tuple[str, str] | None
    """The picture and the words of what they have just said."""
    spot: str = ""
    """`l1` is next to the viewer on the left, `r2` second on the right, `c` in the middle."""


def lay_out(
    state: TableState, view: TableView, player_id: int | None
) -> tuple[Place | None, list[Place]]:
    """Return the place of `player_id` in `view` of `state`, if any, and the others by seat."""
    own, by_seat = None, {}
    for one in sorted(state.occupants, key=lambda one: _claim(one, view)):
        if one.gone and (not one.dealt_in or state.occupant(one.player_id)):
            continue
        if player_id and one.player_id == player_id:
            own = _place(state, view, one)
        else:
            by_seat[one.seat] = one
    if own and (own.hands or not view.turn):
        by_seat.pop(own.occupant.seat, None)
    others = [_place(state, view, by_seat[number]) for number in sorted(by_seat)]
    _set_round(others, own.occupant.seat if own else None)
    return own, others


def _claim(one: Occupant, view: TableView) -> tuple[bool, bool]:
    """Rank those who share a seat. Its hand shows until a person is there to bet."""
    return not (view.turn or one.gone or one.computer), one.dealt_in


def _place(state: TableState, view: TableView, one: Occupant) -> Place:
    seat = None if one.gone else view.seats[one.seat]
    hands = view.hands_of(one.seat) if one.dealt_in else []
    recent = 0 <= state.now.timestamp() - one.reacted_at < REACTION_SHOWS_SECONDS
    return Place(
        one,
        seat,
        hands,
        to_play=view.turn is not None and one.dealt_in and view.turn.seat == one.seat,
        doing=_doing(one, seat, missing_round=view.turn is not None and not hands),
        reaction=REACTIONS.get(one.reaction) if recent else None,
    )


def _doing(one: Occupant, seat: Seat | None, missing_round: bool) -> str:
    if one.computer:
        return ""
    if seat is None:
        return one.ending if one.ending in ("broke", "removed", "finished") else "left"
    if one.ending:
        return "leaving"
    if one.away:
        return "away"
    if one.sitting_out or missing_round:
        return "sits out"
    return f"{'bets' if seat.ready else 'tied'} ${seat.stake}" if seat.stake else ""


def _set_round(others: list[Place], seat: int | None) -> None:
    """Give `others` their spots, so that play runs from left to right past the viewer's `seat`."""
    full = len(others) > 2 * EACH_SIDE
    if seat is None or full:
        earlier = len(others) // 2
    else:
        earlier = sum(place.occupant.seat < seat for place in others)
    ring = others[earlier:] + others[:earlier]
    if full:
        ring.pop(0).spot = "c"
    on_right = min((len(ring) + (earlier < len(others))) // 2, EACH_SIDE)
    for number, place in enumerate(ring):
        place.spot = f"r{number + 1}" if number < on_right else f"l{len(ring) - number}"
