"""Practice hands, dealt to order for a cell of the chart. No chips are at stake."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from random import Random

from gameplay import Action, Card, Hand, Rules, TableView
from gameplay.cards import DECK
from gameplay.hands import DEALER
from gameplay.log import FACE_DOWN, Bet, Dealt, Decided, Event
from gameplay.odds import basic_strategy
from gameplay.odds.strategy import Row
from gameplay.rules import STARTING_CHIPS
from gameplay.sight import SAMPLES, Sight
from tables.coach.verdicts import Position

BET = 100
"""The imaginary stake on which values are shown."""
SEAT = 1


def rows(rules: Rules) -> list[Row]:
    """Return the rows of the chart for `rules` that a first hand can come to, in its order."""
    return [row for row in basic_strategy(rules).rows if row in _hands_by_row(rules)]


def deal(rules: Rules, row: str, upcard: int, rng: Random, size: int = 2) -> list[Card]:
    """Return a hand of `row`, of `size` cards if it has such hands, and then the `upcard`."""
    hands = _hands_by_row(rules)[row]
    first, second, *drawn = rng.choice([hand for hand in hands if len(hand) == size] or hands)
    deck = rng.sample(DECK, len(DECK))
    return [
        deck.pop(next(place for place, card in enumerate(deck) if card.points == points))
        for points in (*rng.sample([first, second], 2), *drawn, upcard)
    ]


def position(rules: Rules, cards: Sequence[Card]) -> Position:
    """Return the position that `deal` gave as `cards`, off a fresh shoe."""
    first, second, *drawn, upcard = cards
    dealer: list[Event] = [Dealt(DEALER, 0, upcard)]
    dealer.insert(rules.face_down, FACE_DOWN)
    log: list[Event] = [Bet(SEAT, BET)]
    log += [Dealt(SEAT, 0, first), dealer[0], Dealt(SEAT, 0, second), dealer[1]]
    for card in drawn:
        log += [Decided(SEAT, 0, Action.HIT), Dealt(SEAT, 0, card)]
    return Position(rules, Sight.fresh(rules).write(), tuple(log), SEAT, STARTING_CHIPS)


def view_of(rules: Rules, cards: Sequence[Card]) -> TableView:
    """Return the table with the practice hand `cards` dealt under `rules`."""
    return position(rules, cards).view


@lru_cache(maxsize=128)
def _hands_by_row(rules: Rules) -> dict[str, list[tuple[int, ...]]]:
    """Return the points of every hand of two or three cards with a decision, by its row."""
    hands: dict[str, list[tuple[int, ...]]] = defaultdict(list)
    for size in (2, 3):
        for cards in combinations_with_replacement(SAMPLES, size):
            if rules.legal_actions(Hand(cards[:2])) and (legal := rules.legal_actions(Hand(cards))):
                row = basic_strategy(rules).row_of(cards, legal)
                hands[row].append(tuple(card.points for card in cards))
    return dict(hands)
