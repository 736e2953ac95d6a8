"""The log of a round: all that the table saw, in order, and nothing that it did not."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeAlias

from gameplay.cards import BY_CODE, Card
from gameplay.hands import DEALER


class Action(StrEnum):
    """A player's decision on a hand."""

    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


class Cue(StrEnum):
    """Something that happens, other than a bet, a decision or a card dealt face up."""

    FACE_DOWN = "XX"
    """A card is dealt face down."""
    TURN_OVER = "turns"
    """The face-down card is shown: it is the log's next event."""
    SHUFFLE = "shuffles"
    """Every card that is not on the table is shuffled into the shoe."""
    TIME_UP = "timeout"
    """The stand that follows was made for a player who ran out of time."""
    LEAVING = "leaves"
    """The stand that follows was made for a player who is leaving."""


Event: TypeAlias = tuple[int, int, Card | Action | Cue | int]
"""A seat, the index of its hand, and a card, a decision, a cue or the chips that were bet.

Events are plain tuples because a simulation makes millions of them a second.
"""

FACE_DOWN: Event = (DEALER, 0, Cue.FACE_DOWN)
TURN_OVER: Event = (DEALER, 0, Cue.TURN_OVER)
SHUFFLE: Event = (DEALER, 0, Cue.SHUFFLE)

_PLACES = {"D": (DEALER, 0)} | {
    f"{seat}{suffix}": (seat, index)
    for seat in range(1, 8)
    for index, suffix in enumerate(["", "b"])
}
_PLACE_NAMES = {place: name for name, place in _PLACES.items()}
_WORDS: dict[str, Card | Action | Cue] = {
    **BY_CODE,
    **{action.value: action for action in Action},
    **{cue.value: cue for cue in Cue},
}


def write_log(log: Iterable[Event]) -> str:
    """Return `log` as text: `1:10 1:QD D:8D 1:2D D:XX 1:hit`. A second split hand is `1b`."""
    return " ".join([f"{_PLACE_NAMES[seat, index]}:{what}" for seat, index, what in log])


def read_log(text: str) -> list[Event]:
    """Return the events in `text` that `write_log` wrote."""
    log: list[Event] = []
    for entry in text.split():
        place, word = entry.split(":")
        seat, index = _PLACES[place]
        log.append((seat, index, _WORDS.get(word) or int(word)))
    return log
