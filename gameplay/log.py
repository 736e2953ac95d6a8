"""The log of a round: all that the table saw, in order, and nothing that it did not."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from gameplay.cards import BY_CODE, HIDDEN, Card
from gameplay.hands import DEALER


class Action(StrEnum):
    """A player's decision on a hand."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


class Forced(StrEnum):
    """Why a hand was stood on its player's behalf."""

    TIME_UP = "timeout"
    LEAVING = "leaves"


@dataclass(frozen=True, slots=True)
class Bet:
    """A seat is dealt in."""

    seat: int
    amount: int


@dataclass(frozen=True, slots=True)
class Dealt:
    """A card leaves the shoe."""

    seat: int
    """A player's seat, or `DEALER`."""
    hand: int
    """1 for the second hand of a split, otherwise 0."""
    card: Card | None
    """`None` if it is dealt face down."""


@dataclass(frozen=True, slots=True)
class Decided:
    """A hand is played."""

    seat: int
    hand: int
    action: Action
    forced: Forced | None = None


@dataclass(frozen=True, slots=True)
class TurnedOver:
    """The dealer shows the face-down card."""

    card: Card


@dataclass(frozen=True, slots=True)
class Shuffled:
    """Every card that is not on the table is shuffled into the shoe."""


Event: TypeAlias = Bet | Dealt | Decided | TurnedOver | Shuffled

FACE_DOWN = Dealt(DEALER, 0, None)
SHUFFLE = Shuffled()

_PLACES = {"D": (DEALER, 0)} | {
    f"{seat}{suffix}": (seat, hand) for seat in range(1, 8) for hand, suffix in enumerate(["", "b"])
}
_PLACE_NAMES = {place: name for name, place in _PLACES.items()}


def decisions(log: Iterable[Event], seat: int | None = None) -> list[Decided]:
    """Return the decisions in `log`: those of `seat`, or everyone's."""
    return [event for event in log if isinstance(event, Decided) and seat in (None, event.seat)]


def bets(log: Iterable[Event]) -> dict[int, int]:
    """Return the first stake of each seat that `log` deals in."""
    return {event.seat: event.amount for event in log if isinstance(event, Bet)}


def write_log(log: Iterable[Event]) -> str:
    """Return `log` as text: `1:10 1:QD D:8D 1:2D D:XX 1:hit`. A second split hand is `1b`."""
    return " ".join(map(_write_event, log))


def read_log(text: str) -> list[Event]:
    """Return the events in `text` that `write_log` wrote."""
    log: list[Event] = []
    entries = (entry.split(":") for entry in text.split())
    for place, word in entries:
        seat, hand = _PLACES[place]
        if word in BY_CODE or word == HIDDEN:
            log.append(Dealt(seat, hand, BY_CODE.get(word)))
        elif word.isdecimal():
            log.append(Bet(seat, int(word)))
        elif word == "shuffles":
            log.append(SHUFFLE)
        elif word == "turns":
            log.append(TurnedOver(BY_CODE[next(entries, ("", ""))[1]]))
        elif word in (Forced.TIME_UP, Forced.LEAVING):
            log.append(Decided(seat, hand, Action(next(entries, ("", ""))[1]), Forced(word)))
        else:
            log.append(Decided(seat, hand, Action(word)))
    return log


def _write_event(event: Event) -> str:
    match event:
        case Dealt():
            return f"{_PLACE_NAMES[event.seat, event.hand]}:{event.card or HIDDEN}"
        case Bet():
            return f"{event.seat}:{event.amount}"
        case Decided():
            place = _PLACE_NAMES[event.seat, event.hand]
            why = f"{place}:{event.forced} " if event.forced else ""
            return f"{why}{place}:{event.action}"
        case TurnedOver():
            return f"D:turns D:{event.card}"
        case Shuffled():
            return "D:shuffles"
