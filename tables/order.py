"""The order in which a page deals a round's cards."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gameplay import Action, Card
from gameplay.log import Cue, Event


class Order(NamedTuple):
    """Where in the round's log each card appeared, so that the page can deal them in turn."""

    dealt: dict[tuple[int, int], tuple[int, ...]]
    """By seat and index of hand."""
    turned: int | None
    """When the dealer's card was turned over."""

    @classmethod
    def of(cls, log: Sequence[Event]) -> "Order":
        """Return the order of the cards in `log`."""
        dealt: dict[tuple[int, int], list[int]] = defaultdict(list)
        turned = None
        for at, (seat, index, what) in enumerate(log):
            if what is Cue.TURN_OVER:
                turned = at + 1
            elif what is Cue.FACE_DOWN or (isinstance(what, Card) and at != turned):
                dealt[seat, index].append(at)
            elif what is Action.SPLIT:
                dealt[seat, 1].append(dealt[seat, 0].pop())
        return cls({hand: tuple(places) for hand, places in dealt.items()}, turned)
