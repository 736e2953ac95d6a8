"""Every hand against every upcard, off the top of the shoe."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from gameplay.errors import InvalidRules
from gameplay.hands import Hand
from gameplay.odds.dealer import dealer_undealt
from gameplay.odds.draws import (
    CODES,
    DIGITS,
    DRAWS,
    LIMIT,
    ONE_CARD,
    POINTS,
    SINGLES,
    SIZES,
    Flags,
    Floats,
    Ints,
    find,
    play_best,
    totals_after,
)
from gameplay.odds.payouts import BLACKJACK_GAIN, SURRENDER_GAIN
from gameplay.odds.products import chances
from gameplay.odds.standing import ends_by_card, stand_returns
from gameplay.rules import Rules
from gameplay.sight import ACE, SAMPLES, Counts, Sight, without

DEALS: Ints = np.flatnonzero(SIZES == 2)
"""The rows of the 55 two-card hands."""
PAIRS: Ints = np.searchsorted(DEALS, find(2 * DIGITS))
"""Where each rank's pair is among `DEALS`."""
DEAL_ORDERS: Floats = 3.0 - DRAWS[DEALS].max(axis=1)
"""In how many orders each of `DEALS` can come."""
_FITS: Flags = POINTS[DEALS, None] + POINTS[SINGLES] <= LIMIT
"""Which third cards do not bust each of `DEALS`."""
_THIRDS: Ints = find(np.where(_FITS, CODES[DEALS, None] + DIGITS, 0))
"""The rows that those cards lead to."""


class Tree:
    """The draws to one starting hand by upcard. Each figure is multiplied by its cards' chance."""

    def __init__(self, rules: Rules, shoe: Counts, pair: int | None = None) -> None:
        """Draw from `shoe` to no cards, or to half of a split `pair` of that rank's place."""
        out = np.zeros(10, np.intp) if pair is None else 2 * ONE_CARD[pair]
        hand = Hand([] if pair is None else [SAMPLES[pair]])
        dealer = dealer_undealt(rules)
        self.hand = hand
        """The cards held before any draw."""
        self.room = LIMIT - hand.hard
        """The points that they have room for."""
        self.totals = totals_after(hand.hard, hand.has_ace)
        """Their total after each draw."""
        self.one_card_only = pair == ACE
        """Whether the hand stands after its first draw."""
        if self.one_card_only:
            self.totals = self.totals[: SINGLES[-1] + 1]
        left = without(shoe, np.minimum(out, shoe))
        self.ends = ends_by_card(dealer, left, self.totals) * chances(shoe, out)
        """The chance of each draw with each of the dealer's groups."""
        self.chance = self.ends[:, 0]
        """The chance of each draw with each upcard, and no blackjack to end the round."""
        self.stand = stand_returns(dealer, self.ends, self.totals)
        """The stakes that standing brings back."""

    def best(self) -> Floats:
        """Return the stakes that each draw brings back with best play."""
        return self.stand if self.one_card_only else play_best(self.stand, self.room)

    def split_gain(self, returns: Floats) -> Floats:
        """Return the gain of two such halves, if each draw to one brings back `returns`."""
        return np.asarray(2 * (returns[SINGLES].sum(axis=0) - self.chance[0]))


class Deals:
    """The two-card hands by upcard. Each figure is a gain, multiplied by its cards' chance."""

    def __init__(self, rules: Rules, shoe: Counts | None = None) -> None:
        """Work out all that does not depend on how hands are hit, from `shoe` or a full one."""
        shoe = shoe or Sight.fresh(rules).unseen
        if not rules.ten_makes_blackjack and (rules.dealer_checks or rules.blackjack_bonus):
            raise InvalidRules("The odds cannot tell a ten from a court card in a blackjack.")
        self.tree = tree = Tree(rules, shoe)
        """The hands that are not split."""
        self.halves = [Tree(rules, shoe, pair) for pair in range(10)] if rules.split else []
        """The split hands of each rank."""
        self.chance = tree.chance[DEALS]
        """The chance of each hand in one order, and no dealer's blackjack to end the round."""
        self.double = 2 * (after_third_card(tree.stand) - self.chance)
        """The gain from doubling."""
        self.surrender = SURRENDER_GAIN * self.chance
        """The gain from surrendering."""
        blackjack = tree.totals[DEALS] == LIMIT
        self.paid: Flags = blackjack & rules.blackjack_bonus
        """Which hands are paid at once."""
        self.ended: Floats = DEAL_ORDERS * (chances(shoe, DRAWS[DEALS]) - self.chance.sum(axis=1))
        """The chance that each hand, in any order, loses to a blackjack at the deal."""
        self.ended[self.paid] = 0

    def round_gain(self, gains: Floats) -> float:
        """Return the expected gain of a round, if each hand that is played makes these `gains`."""
        gains = np.where(self.paid[:, None], BLACKJACK_GAIN * self.chance, gains)
        return float(DEAL_ORDERS @ gains.sum(axis=1) - self.ended.sum())


def after_third_card(values: Floats) -> Floats:
    """Return, for each of `DEALS`, the sum of `values` over the cards that do not bust it."""
    return np.asarray((values[_THIRDS] * _FITS[:, :, None]).sum(axis=1))


def essentials(rules: Rules) -> Rules:
    """Return `rules` without the options that leave the odds off the top as they are."""
    return replace(rules, max_bet=None, cut_card=None)


def round_value(rules: Rules) -> float:
    """Return the player's expected gain per first stake, off the top and with best play.

    The house edge is its opposite.
    """
    return _cached_gain(essentials(rules))


def best_gain(rules: Rules, shoe: Counts | None = None) -> float:
    """Return `round_value(rules)` worked out afresh, from `shoe` or a full one."""
    deals = Deals(rules, shoe)
    gains = deals.tree.best()[DEALS] - deals.chance
    if rules.double:
        gains = np.maximum(gains, deals.double)
    if rules.surrender:
        gains = np.maximum(gains, deals.surrender)
    for place, half in zip(PAIRS, deals.halves, strict=False):
        gains[place] = np.maximum(gains[place], half.split_gain(half.best()))
    return deals.round_gain(gains)


_cached_gain = lru_cache(maxsize=128)(best_gain)
