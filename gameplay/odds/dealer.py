"""Every way in which the dealer's hand can go, listed once for each drawing rule and upcard."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gameplay.hands import Hand
from gameplay.odds.draws import (
    BY_TOTAL,
    DIGITS,
    HANDS,
    LIMIT,
    ONE_CARD,
    RANK_POINTS,
    TOTAL,
    Flags,
    Floats,
    Ints,
)
from gameplay.odds.products import DealerHalf
from gameplay.rules import Rules
from gameplay.sight import ACE, SAMPLES, hole_weights


class DealerRule(NamedTuple):
    """All that the dealer's hands need to know of the rules. Games that agree on it share them."""

    draws: tuple[tuple[int, bool], ...]
    """The hands that the dealer draws to, each as its hard total and whether it has an ace."""
    gains: tuple[tuple[float, ...], ...]
    """The stakes that a hand gains, by the dealer's total (22 is a bust) and the player's."""


class Step(NamedTuple):
    """The hands that the dealer can hold, short of a bust, after some number of cards."""

    sets: Ints
    """The cards taken. Hands that draw come first."""
    drawing: int
    """How many of the hands draw."""
    totals: Ints
    """The totals of the others."""
    orders: Floats
    """In how many orders each hand can have come, by the rank of its first card."""
    sources: Ints
    """The hand that each rank makes of each drawing hand of the step before; -1 is a bust."""


class Dealer:
    """The dealer's hands, as sets of cards in groups.

    Group 0 is the first card alone, which stands for every way that the hand can go on. The
    others are the hands that stand on 21, on 20 and so on. What remains is a bust.
    """

    def __init__(self, rule: DealerRule, start: Hand, blackjack_ends: bool = False) -> None:
        """List what a dealer who draws by `rule` adds to `start`.

        If `blackjack_ends` the round, an empty `start` leaves blackjacks out of every group.
        """
        self.steps = _steps(rule, start)
        """The hands after one more card, two more, and so on."""
        self.most = max(hard for hard, _ in rule.draws) - start.hard
        """The most points that the dealer can add and still draw."""
        sets = np.concatenate([step.sets[step.drawing :] for step in self.steps])
        orders = np.concatenate([step.orders[step.drawing :] for step in self.steps])
        totals = np.concatenate([step.totals for step in self.steps])
        groups = LIMIT + 1 - totals
        if blackjack_ends:
            blackjack = (totals == LIMIT) & (sets.sum(axis=1) == 2)
            groups[blackjack] = 0
            orders[blackjack] *= -1
        groups = np.concatenate([np.zeros(10, np.intp), groups])
        order = np.argsort(groups, kind="stable")
        self.sets: Ints = np.concatenate([ONE_CARD, sets])[order]
        """The cards of every group."""
        self.orders: Floats = np.concatenate([np.eye(10), orders])[order]
        """In how many orders each set can come, by the rank of its first card."""
        ends = np.bincount(groups).cumsum().tolist()
        self.groups = [slice(*span) for span in zip([0, *ends], ends, strict=False)]
        """Where each group lies in `sets`."""
        self.halves = DealerHalf.both(self.sets)
        """The sets, ready for `Products`."""
        gains = np.array(rule.gains)
        self.gains: Floats = gains[LIMIT + 1 - np.arange(len(ends))].T
        """For each total of the player's, the stakes gained against a bust, 21, 20 and so on."""
        self.lost: Floats = gains[-1] - gains
        """How much less is gained than against a bust, by the dealer's total and the player's."""
        self.won = 1 + float(gains[-1, -1])
        """The stakes that come back when the dealer busts."""
        self.payoffs: Floats = self.gains - self.gains[:, :1]
        """For each total of the player's, the stakes that each group adds to what comes back."""
        self.payoffs[:, 0] = self.won


@lru_cache(maxsize=64)
def dealer_rule(rules: Rules) -> DealerRule:
    """Return how the dealer draws and pays under `rules`."""
    bust = Hand([*BY_TOTAL[LIMIT].cards, SAMPLES[ACE]])
    return DealerRule(
        tuple(key for key, hand in HANDS.items() if rules.dealer_draws(hand)),
        tuple(
            tuple(rules.gain(rules.outcome(hand, dealer)) for hand in BY_TOTAL)
            for dealer in [*BY_TOTAL, bust]
        ),
    )


@lru_cache(maxsize=512)
def dealer_showing(rules: Rules, upcard: int) -> Dealer:
    """Return the hands of a dealer with `upcard`. The first card of each is the hole card."""
    return _dealer(dealer_rule(rules), upcard, False)


def dealer_undealt(rules: Rules) -> Dealer:
    """Return the hands of a dealer who has no card yet. The first card of each is the upcard."""
    return _dealer(dealer_rule(rules), None, not all(hole_weights(rules, SAMPLES[ACE])))


@lru_cache(maxsize=48)
def _dealer(rule: DealerRule, upcard: int | None, blackjack_ends: bool) -> Dealer:
    """Return the one `Dealer` that all games with this `rule` share for `upcard`."""
    return Dealer(rule, Hand([SAMPLES[upcard - 1]] if upcard else []), blackjack_ends)


def _steps(rule: DealerRule, start: Hand) -> list[Step]:
    """Return the hands that `start` grows into under `rule`, a card at a time."""
    draws: Flags = np.zeros(TOTAL.shape, bool)
    for points, has_ace in rule.draws:
        draws[points, int(has_ace)] = True
    steps: list[Step] = []
    before = np.zeros((1, 10), np.intp)
    while len(before):
        grown = before[:, None] + ONE_CARD
        fits = start.hard + grown @ RANK_POINTS <= LIMIT
        _, first, which = np.unique(grown[fits] @ DIGITS, True, True)
        sets = grown[fits][first]
        state = start.hard + sets @ RANK_POINTS, np.minimum(sets[:, ACE] + start.has_ace, 1)
        order = np.argsort(~draws[state], kind="stable")
        drawing = int(draws[state].sum())
        sources = np.full(fits.shape, -1)
        sources[fits] = np.argsort(order)[which]
        orders = np.zeros((len(sets), 10))
        earlier = steps[-1].orders[fits.nonzero()[0]] if steps else ONE_CARD
        np.add.at(orders, sources[fits], earlier)
        steps.append(Step(sets[order], drawing, TOTAL[state][order][drawing:], orders, sources))
        before = sets[order][:drawing]
    return steps
