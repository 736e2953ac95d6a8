"""Whatever the coach says for a play is borne out by the figures that it shows beside it."""

from collections import Counter
from itertools import islice, product
from random import Random

import pytest

from gameplay import Action, BlackjackGame, Rules, Shoe
from gameplay.sight import Sight
from tables.coach.methods import Method
from tables.coach.options import Yardstick
from tables.coach.reasons import Claim
from tables.coach.verdicts import Position, hint_at, judge

COUNTER = Method(indices="all")

HIT, STAND, DOUBLE, SPLIT, SURRENDER = Action
# Few decks, dealt deep, are where the cards left stray furthest from the chart.
HOUSE = Rules.named("house", decks=1, split=True, surrender=True)
TABLES = [
    HOUSE,
    Rules.named("house", decks=6, hit_soft_17=True, split=True, surrender=True, cut_card=90),
    Rules(decks=1),
    Rules(),
    Rules.named("campus", decks=1),
]


def hints(rules, seed):
    """Yield decisions without end, from a player who now and then strays from the chart."""
    rng = Random(seed)
    game, sight = BlackjackGame(rules, Shoe(rules.decks, rng)), Sight.fresh(rules)
    game.sit(10**9)
    while True:
        game.bet(max(100, game.seats[1].stake))
        game.deal()
        while game.turn:
            hint = hint_at(Position(rules, sight.write(), tuple(game.log), 1, 10**9, COUNTER))
            yield hint
            game.act(rng.choice(game.legal_actions()) if rng.random() < 0.15 else hint.basic)
        sight = sight.after(rules, game.log)


def holds(claim, hint, plays):
    """Return whether `claim`, made for `plays`, is true of the figures in `hint`."""
    worth, margins, total = hint.advice.values, hint.advice.margins, hint.hand.total
    busts, dealer_busts = hint.advice.bust_chance, hint.advice.dealer_bust_chance
    play, *rivals = plays
    others = max(value for other, value in worth.items() if other != play) - 1e-9
    return {
        Claim.LOSES_LEAST: play == SURRENDER and others < -0.5,
        Claim.TWO_HANDS: play == SPLIT and worth[play] > others,
        Claim.AHEAD: play == DOUBLE and worth[play] > 0,
        Claim.AHEAD_OF_WEAK_DEALER: play == DOUBLE and worth[play] > 0 and dealer_busts > 0.33,
        Claim.SOFT: play == HIT and hint.hand.soft and busts == 0 and total < 21,
        Claim.CANNOT_BUST: play == HIT and busts == 0,
        # If only a bust wins, standing gains no more than the dealer's busts give it.
        Claim.NEEDS_A_BUST: play == HIT and total <= 17 and worth[STAND] <= dealer_busts < 0.5,
        Claim.BEHIND: play == HIT and worth[STAND] < 0,
        Claim.TWENTY_ONE: play == STAND and total == 21,
        Claim.CARD_HURTS: play == STAND and worth[HIT] < worth[STAND],
        Claim.STRONG: play == STAND and worth[STAND] > 0 and busts > 0.5,
        Claim.WEAK_DEALER: play == STAND and dealer_busts > 0.33 and busts > 0,
        Claim.TOO_RISKY: play == STAND and busts > 0.005 and worth[HIT] < worth[STAND],
        Claim.WORTH_MOST: worth[play] >= others,
        Claim.CHART: play in (hint.basic, hint.usual),
        Claim.INDEX: play == hint.indexed,
        Claim.TOO_CLOSE: bool(rivals)
        and all(abs(worth[one] - worth[play]) < margins[one] + margins[play] for one in rivals),
    }[claim]


def check(decisions):
    """Check every verdict on each of `decisions`, and return how often each claim was made."""
    made = Counter()
    for hint in decisions:
        shown = {play: round(hint.dollars(play), 2) for play in hint.advice.values}
        for action, yardstick in product([None, *shown], Yardstick):
            verdict = judge(hint, action, yardstick)
            reason = verdict.reason
            assert holds(reason.claim, hint, verdict.plays), (reason, hint, action, yardstick)
            assert (reason.total, reason.upcard) == (hint.hand.total, hint.upcard)
            assert reason.bust_chance == hint.advice.bust_chance
            assert reason.dealer_bust_chance == hint.advice.dealer_bust_chance
            lower = verdict.star is not None and shown[verdict.star] < max(shown.values())
            assert verdict.outdone == lower
            assert not lower or hint.shortfall(verdict.star, hint.advice.best) > 0
            assert not lower or verdict.star in (hint.basic, hint.usual, hint.indexed)
            made[reason.claim] += 1
    return made


def test_each_claim_is_true_of_its_figures():
    made = check(islice(hints(HOUSE, seed=1), 500))
    assert made.keys() >= {Claim.LOSES_LEAST, Claim.AHEAD, Claim.TWO_HANDS, Claim.CHART}


@pytest.mark.slow
def test_each_claim_is_true_of_its_figures_over_100_000_decisions():
    made = sum((check(islice(hints(rules, seed=2), 20_000)) for rules in TABLES), Counter())
    assert made.keys() == set(Claim)


@pytest.mark.slow
def test_every_claim_has_a_sentence_of_its_own():
    reason = judge(next(hints(HOUSE, seed=1))).reason
    assert len({reason._replace(claim=claim).words for claim in Claim}) == len(Claim)
