"""The log of a round: all that the table saw, in order, and nothing that it did not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from gameplay.cards import DECK, HIDDEN, Card
from gameplay.errors import DamagedData
from gameplay.hands import DEALER


class Action(StrEnum):
    """A player's decision on a hand.

    >>> Action("double") is Action.DOUBLE, "hit" in (Action.HIT, Action.STAND)
    (True, True)
    """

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
    """A seat is dealt in. A log opens with these, in the order of play."""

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

DEALT = [
    [{card.code: Dealt(seat, hand, card) for card in DECK} for hand in range(2)]
    for seat in range(8)
]
"""Every card dealt face up, by seat, hand and code. Finding an event is faster than making it."""
TURNED_OVER = {card.code: TurnedOver(card) for card in DECK}
"""Every card turned over, by its code."""
placed = lru_cache(maxsize=1024)(Bet)
"""Returns a `Bet`, made only once."""
decided = lru_cache(maxsize=1024)(Decided)
"""Returns a `Decided`, made only once."""


def decisions(log: Iterable[Event], seat: int | None = None) -> list[Decided]:
    """Return the decisions in `log`: those of `seat`, or everyone's."""
    return [event for event in log if isinstance(event, Decided) and seat in (None, event.seat)]


def bets(log: Iterable[Event]) -> dict[int, int]:
    """Return the first stake of each seat that `log` deals in, in the order of play."""
    return {event.seat: event.amount for event in log if isinstance(event, Bet)}


def write_log(log: Iterable[Event]) -> str:
    """Return `log` as text: `1:10 1:QD D:8D 1:2D D:XX 1:hit`. A second split hand is `1b`."""
    return " ".join(map(_write_event, log))


def read_log(text: str) -> list[Event]:
    """Return the events in `text` that `write_log` wrote, or raise `DamagedData`."""
    entries = iter(text.split())
    return [
        _EVENTS.get(entry) or _read_bet(entry) or _read_pair(entry, next(entries, ""))
        for entry in entries
    ]


@lru_cache(maxsize=1024)
def _read_bet(entry: str) -> Bet | None:
    """Return the bet that `entry` is, if it is one."""
    match = re.fullmatch(r"([1-7]):([1-9][0-9]{0,29})", entry)
    return Bet(int(match[1]), int(match[2])) if match else None


def _read_pair(first: str, second: str) -> Event:
    """Return the event that is written as the two entries `first` and `second`."""
    if event := _EVENTS.get(f"{first} {second}"):
        return event
    raise DamagedData("damaged", f"The log of a round is damaged at {first[:30]!r}.")


def _write_event(event: Event) -> str:
    """Return `event` as one entry or, for a forced stand or a card turned over, as two."""
    match event:
        case Dealt():
            return f"{_place(event)}:{event.card or HIDDEN}"
        case Bet():
            return f"{event.seat}:{event.amount}"
        case Decided():
            why = f"{_place(event)}:{event.forced} " if event.forced else ""
            return f"{why}{_place(event)}:{event.action}"
        case TurnedOver():
            return f"D:turns D:{event.card}"
        case Shuffled():
            return "D:shuffles"


def _place(event: Dealt | Decided) -> str:
    """Return the name of the hand that `event` befalls: `D`, `1` or `1b`."""
    return "D" if event.seat == DEALER else f"{event.seat}{'b' * event.hand}"


def _every_event() -> Iterable[Event]:
    """Yield every event that a log can hold, but for the bets."""
    yield from (SHUFFLE, FACE_DOWN)
    yield from DEALT[DEALER][0].values()
    yield from TURNED_OVER.values()
    for seat, hand in product(range(1, len(DEALT)), range(2)):
        yield from DEALT[seat][hand].values()
        yield from (Decided(seat, hand, action) for action in Action)
        yield from (Decided(seat, hand, Action.STAND, why) for why in Forced)


_EVENTS = {_write_event(event): event for event in _every_event()}
