"""What a card is worth by the place that it is dealt to: an ace helps whoever gets it.

Each place draws from an endless shoe of its own, and the player follows the chart.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache

import numpy as np

from gameplay.cards import Card
from gameplay.hands import Hand, Outcome
from gameplay.odds.chart import basic_strategy
from gameplay.odds.draws import BY_TOTAL, Floats, half_of
from gameplay.rules import DOUBLE, HIT, SPLIT, SURRENDER, Rules
from gameplay.sight import ONE_DECK, SAMPLES

FIRST, SECOND, UPCARD, HOLE, DRAWN, DEALER_DRAWN = PLACES = range(6)
"""The player's two cards, the dealer's two, and the cards that each of them draws."""
USUAL: Floats = np.array(ONE_DECK) / sum(ONE_DECK)
"""Each rank's share of a deck."""

_STEP = 1e-3


@lru_cache(maxsize=64)
def worth_by_place(rules: Rules) -> tuple[Floats, Floats]:
    """Return what a round gains as a rank's share of a place grows, and what more as two grow.

    These are the gain's first and second derivatives. An axis has ten ranks for each place.
    """
    steps = np.kron(np.eye(len(PLACES)), _STEP * (np.eye(10) - USUAL))
    steps = np.vstack([steps, np.zeros(len(steps))])
    # One trial for each two steps, side by side. The last step changes nothing.
    one, other = np.triu_indices(len(steps))
    shares = USUAL[:, None] + (steps[one] + steps[other]).T.reshape(len(PLACES), 10, -1)
    tried = (shares[UPCARD] * [_gain(rules, shares, upcard) for upcard in SAMPLES]).sum(axis=0)
    gains = np.empty((len(steps), len(steps)))
    gains[one, other] = gains[other, one] = tried - tried[-1]
    alone = gains[-1, :-1]
    return alone / _STEP, (gains[:-1, :-1] - np.add.outer(alone, alone)) / _STEP**2


def _gain(rules: Rules, shares: Floats, upcard: Card) -> Floats:
    """Return what a round against `upcard` gains in each trial of `shares`."""
    chart, known = basic_strategy(rules), dict[Hashable, Floats]()

    def after(hand: Hand, place: int, value: Callable[[Hand], Floats]) -> Floats:
        """Return the mean `value` of `hand` with one more card from `place`."""
        key = hand.hard, hand.has_ace, hand.split and hand.cards[0], min(len(hand.cards), 2), value
        if key not in known:
            grown = [Hand([*hand.cards, card]) for card in SAMPLES]
            for one in grown:
                one.split = hand.split
            known[key] = np.einsum("rt,r...t->...t", shares[place], [*map(value, grown)])
        return known[key]

    def against(dealer: Hand) -> Floats:
        """Return the gain of standing on each total, once the `dealer` has played on."""
        if rules.dealer_draws(dealer):
            return after(dealer, DEALER_DRAWN, against)
        return _standing(rules, dealer.total)[:, None] * np.ones(shares.shape[-1])

    def stand(hand: Hand) -> Floats:
        return -played if hand.bust else np.asarray(by_total[hand.total])

    def play(hand: Hand) -> Floats:
        if rules.pays_at_once(hand):
            return rules.gain(Outcome.BLACKJACK) * played + ended  # It ties with the dealer's.
        legal = rules.legal_actions(hand)
        action = legal and chart.choose(hand.cards, upcard.points, legal)
        if action is HIT:
            return after(hand, DRAWN, play)
        if action is DOUBLE:
            return 2 * after(hand, DRAWN, stand)
        if action is SPLIT:
            return 2 * after(half_of(hand.cards[0]), DRAWN, play)
        return rules.gain(Outcome.SURRENDER) * played if action is SURRENDER else stand(hand)

    dealers = [Hand([upcard, hole]) for hole in SAMPLES]
    goes_on = shares[HOLE] * np.array([[not rules.ends_at_deal(hand)] for hand in dealers])
    played: Floats = goes_on.sum(axis=0)
    ended = 1 - played
    by_total = np.einsum("rt,rst->st", goes_on, [*map(against, dealers)])
    dealt = [after(Hand([card]), SECOND, play) for card in SAMPLES]
    return np.asarray(np.einsum("rt,rt->t", shares[FIRST], dealt) - ended)


@lru_cache(maxsize=64)
def _standing(rules: Rules, total: int) -> Floats:
    """Return the gain of standing on each total against a dealer's `total`, with no blackjacks."""
    dealer = Hand([*BY_TOTAL[total - 10].cards, SAMPLES[-1]]) if total > 21 else BY_TOTAL[total]
    return np.array([rules.gain(rules.outcome(hand, dealer)) for hand in BY_TOTAL])
