"""Practice hands, with no chips at stake."""

import random
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations_with_replacement

from gameplay import Action, Card, IllegalMove, Rules, TableView
from gameplay.cards import DECK
from gameplay.hands import DEALER
from gameplay.log import FACE_DOWN, Bet, Dealt, Event
from gameplay.odds import basic_strategy
from gameplay.replay import replay
from gameplay.rules import STARTING_CHIPS
from gameplay.sight import SAMPLES, Sight
from tables.coach.verdicts import Position, Verdict, hint_at
from tables.models import MissedCell

BET = 10
"""The imaginary stake on which values are shown."""
CLOSE_CALL = 0.05
"""A play that leads by this share of the stake comes up half as often as a dead heat."""
SLIP_WEIGHT = 4
"""Each miss not yet made good, up to `MAX_MISSES`, adds as much as this many dead heats."""
MAX_MISSES = 5


def deal(
    rules: Rules, slips: Mapping[tuple[str, int], MissedCell], rng: random.Random
) -> list[Card]:
    """Return two cards and an upcard under `rules`, favouring close calls and past `slips`."""
    hands = _hands_by_row(rules)
    weights = {
        cell: CLOSE_CALL / (CLOSE_CALL + gap)
        + (SLIP_WEIGHT * min(slips[cell].to_drill, MAX_MISSES) if cell in slips else 0)
        for cell, gap in basic_strategy(rules).gaps.items()
        if cell[0] in hands
    }
    [(row, upcard)] = rng.choices(list(weights), list(weights.values()))
    deck = rng.sample(DECK, len(DECK))
    return [
        deck.pop(next(place for place, card in enumerate(deck) if card.points == points))
        for points in (*rng.choice(hands[row]), upcard)
    ]


def view_of(rules: Rules, cards: list[Card]) -> TableView:
    """Return the table with the practice hand `cards` dealt under `rules`."""
    return next(replay(rules, _log(rules, cards), 1, STARTING_CHIPS))[0]


def mark(rules: Rules, cards: list[Card], action: str) -> Verdict:
    """Return the verdict on playing `action` with the practice hand `cards` under `rules`."""
    if action not in view_of(rules, cards).actions:
        raise IllegalMove("That is not a move for this hand.")
    position = Position(rules, Sight.fresh(rules).write(), _log(rules, cards), 1, STARTING_CHIPS)
    return Verdict(0, Action(action), hint_at(position))


def _log(rules: Rules, cards: list[Card]) -> tuple[Event, ...]:
    first, second, upcard = cards
    dealer: list[Event] = [Dealt(DEALER, 0, upcard)]
    dealer.insert(rules.face_down, FACE_DOWN)
    return (Bet(1, BET), Dealt(1, 0, first), dealer[0], Dealt(1, 0, second), dealer[1])


@lru_cache(maxsize=32)
def _hands_by_row(rules: Rules) -> dict[str, list[tuple[int, int]]]:
    """Return the points of every two-card hand with a decision, by its row on the chart."""
    hands = defaultdict(list)
    for first, second in combinations_with_replacement(SAMPLES, 2):
        if actions := view_of(rules, [first, second, SAMPLES[1]]).actions:
            row = basic_strategy(rules).row_of([first, second], actions)
            hands[row].append((first.points, second.points))
    return dict(hands)
