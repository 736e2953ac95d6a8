"""The odds of one hand against the dealer."""

from typing import NamedTuple

from gameplay.hands import Hand
from gameplay.odds.buried import Buried
from gameplay.odds.dealer import dealer_showing
from gameplay.odds.draws import LIMIT, may_hit, one_card_on, play_best, totals_after
from gameplay.odds.runout import Returns, Runout
from gameplay.odds.stand_values import ends_under, stand_returns
from gameplay.rules import Rules
from gameplay.sight import ANY_RANK, Counts, MidRoundSight, Sight, without


class HandOdds(NamedTuple):
    """The expected gains of a hand, per stake, and its chances."""

    stand: float
    """The gain from standing."""
    hit: float
    """The gain from a card and best play after it."""
    one_card: float
    """The gain from exactly one card."""
    bust_chance: float
    """The chance that the next card busts the hand."""
    dealer_bust_chance: float
    """The chance that the dealer busts if the hand stands."""


def hand_odds(
    rules: Rules, known: MidRoundSight, upcard: int, hand: Hand, skipped: int = 0
) -> HandOdds:
    """Return the odds of `hand` against `upcard`, given what is `known`.

    Other hands are taken to draw `skipped` cards before the dealer does, which matters only if
    the shoe runs out.
    """
    sight, dealer = known.sight, dealer_showing(rules, upcard)
    unseen, hole = sight.unseen, known.hole or ANY_RANK
    room, totals = LIMIT - hand.hard, totals_after(hand.hard, hand.has_ace)
    buried = Buried.of(sight, room + len(dealer.steps))
    if may_run_out(rules, known, room + dealer.most, skipped):
        refill = without(Sight.fresh(rules).unseen, known.table)
        runout = Runout(dealer, unseen, refill, hole, buried, sight.shoe, skipped)
        returns = runout.returns(totals, may_hit(rules)[totals])
    else:
        # From one pool, hitting 21 is never best, so it need not be ruled out.
        ends = ends_under(dealer, unseen, totals, hole, buried)
        stand = stand_returns(dealer, ends, totals)
        returns = Returns(ends[:, 0], stand, play_best(stand, room), sum(ends[0, 1:].tolist()))
    whole = float(returns.chance[0])
    return HandOdds(
        float(returns.stand[0]) / whole - 1,
        one_card_on(returns.best, room) / whole - 1,
        one_card_on(returns.stand, room) / whole - 1,
        _the_rest(one_card_on(returns.chance, room) / whole),
        _the_rest(returns.dealer_stands / whole),
    )


def may_run_out(rules: Rules, known: MidRoundSight, points: int, cards: int = 0) -> bool:
    """Return whether `cards` cards, others worth `points` and one more could empty the shoe."""
    sight = known.sight
    hopper = rules.cards - sum(known.table) - sight.shoe - 1
    # A table never has room for every card, so a shoe that has all the others cannot run out.
    return hopper > 0 and sight.shoe <= cards + _most_cards(sight.unseen, points)


def _most_cards(unseen: Counts, points: int) -> int:
    """Return the most of the `unseen` cards that add up to no more than `points`."""
    cards = 0
    for rank, count in enumerate(unseen, 1):
        taken = min(count, points // rank)
        cards += taken
        points -= taken * rank
        if taken < count:
            break
    return cards


def _the_rest(chance: float) -> float:
    """Return one less `chance`, without the rounding error that would spoil a certainty."""
    return max(0.0, round(1 - chance, 12))
