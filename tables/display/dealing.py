"""The order in which a page deals a round's cards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gameplay import Action
from gameplay.hands import Hand
from gameplay.log import Dealt, Decided, Event, TurnedOver
from gameplay.view import HandView


class Laid(NamedTuple):
    """A hand, and where in the round's log each of its cards appeared."""

    hand: HandView
    ats: tuple[int, ...]


class DealingOrder(NamedTuple):
    """Where in the round's log each card appeared, so that the page can deal them in turn."""

    dealt: dict[tuple[int, int], tuple[int, ...]]
    """By seat and index of hand."""
    turned: int | None
    """When the dealer's card was turned over."""

    @classmethod
    def of(cls, log: Sequence[Event]) -> "DealingOrder":
        """Return the order of the cards in `log`."""
        dealt: dict[tuple[int, int], list[int]] = defaultdict(list)
        turned = None
        for at, event in enumerate(log):
            match event:
                case TurnedOver():
                    turned = at
                case Dealt(seat, hand):
                    dealt[seat, hand].append(at)
                case Decided(seat, action=Action.SPLIT):
                    dealt[seat, 1].append(dealt[seat, 0].pop())
        return cls({hand: tuple(places) for hand, places in dealt.items()}, turned)

    def lay(self, hands: Iterable[HandView]) -> tuple[Laid, ...]:
        """Return the `hands` of one seat, ready to draw."""
        return tuple([Laid(hand, self.dealt[hand.seat, i]) for i, hand in enumerate(hands)])


def running_totals(hand: HandView) -> list[int]:
    """Return the total of `hand` after its second face-up card, and after each later one."""
    cards = hand.face_up
    return [Hand(cards[:count]).total for count in range(2, len(cards) + 1)]
