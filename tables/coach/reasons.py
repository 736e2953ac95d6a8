"""Why a play is the one to make, in words that need no blackjack to follow.

A reason is a claim and its figures. A claim is made only where the odds for the cards left bear it
out, which for the play of a chart or an index they need not.
"""

from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import gettext_noop

from gameplay import Action, Rules
from gameplay.odds import Advice
from gameplay.view import HandView
from tables.common.language import say
from tables.display import wording
from tables.display.names import UPCARDS, VERBS

WEAK_DEALER = 1 / 3
"""A dealer who busts this often is worth waiting for."""
STRONG_HAND = 19


class Claim(Enum):
    """What can be said for a play."""

    LOSES_LEAST = auto()
    TWO_HANDS = auto()
    AHEAD = auto()
    AHEAD_OF_WEAK_DEALER = auto()
    SOFT = auto()
    CANNOT_BUST = auto()
    NEEDS_A_BUST = auto()
    BEHIND = auto()
    TWENTY_ONE = auto()
    CARD_HURTS = auto()
    STRONG = auto()
    WEAK_DEALER = auto()
    TOO_RISKY = auto()
    WORTH_MOST = auto()
    CHART = auto()
    INDEX = auto()
    TOO_CLOSE = auto()


SENTENCES = {
    Claim.LOSES_LEAST: gettext_noop(
        "Playing on loses more than half of your bet on average. This loses only half."
    ),
    Claim.TWO_HANDS: gettext_noop("Two hands are worth more here than one hand of {total}."),
    Claim.AHEAD: gettext_noop("One more card should put you ahead, so bet twice as much."),
    # Translators: Chances of busting are "42% of the time" or "about 42% of the time".
    Claim.AHEAD_OF_WEAK_DEALER: gettext_noop(
        "One more card should put you ahead, and with {upcard} the dealer "
        "busts {dealer_busts}, so bet twice as much."
    ),
    Claim.SOFT: gettext_noop(
        "Your ace can count as 1, so no card can bust you, and one may improve {total}."
    ),
    Claim.CANNOT_BUST: gettext_noop("No card can bust you, so take one."),
    Claim.NEEDS_A_BUST: gettext_noop(
        "Standing on {total} wins only if the dealer busts, and with {upcard} that "
        "happens {dealer_busts}."
    ),
    Claim.BEHIND: gettext_noop(
        "With the cards left, standing on {total} loses more often than it wins."
    ),
    Claim.TWENTY_ONE: gettext_noop("No card can improve on 21."),
    Claim.CARD_HURTS: gettext_noop(
        "On average, another card would leave you worse off than {total} does."
    ),
    Claim.STRONG: gettext_noop("{total} is a strong hand, and a card would bust it {busts}."),
    Claim.WEAK_DEALER: gettext_noop(
        "Let the dealer take the risk: with {upcard} they bust {dealer_busts}."
    ),
    Claim.TOO_RISKY: gettext_noop("A card would bust you {busts}, which is too great a risk."),
    Claim.WORTH_MOST: gettext_noop("With the cards left, no other move is worth more."),
    Claim.CHART: gettext_noop("This is the chart's play, whatever cards have gone."),
    Claim.INDEX: gettext_noop("This is the play of your indices, which go by the count alone."),
    Claim.TOO_CLOSE: gettext_noop("The gap between {plays} is within the margin of error."),
}


class Reason(NamedTuple):
    """A claim, and the figures that it may cite."""

    claim: Claim
    plays: tuple[Action, ...]
    total: int
    upcard: int
    bust_chance: float
    dealer_bust_chance: float
    approximate: bool
    """Whether the dealer's chance is an approximation."""

    @property
    def words(self) -> str:
        """The reason as a page says it."""
        return say(
            SENTENCES[self.claim],
            total=self.total,
            upcard=UPCARDS[self.upcard],
            busts=_how_often(self.bust_chance),
            dealer_busts=_how_often(self.dealer_bust_chance, self.approximate),
            plays=wording.all_of([VERBS[play] for play in self.plays]),
        )


def _how_often(chance: float, approximate: bool = False) -> str:
    if approximate:
        return say("about {chance:.0%} of the time", chance=chance)
    return say("{chance:.0%} of the time", chance=chance)


def claim_for(play: Action, advice: Advice, rules: Rules, hand: HandView) -> Claim | None:
    """Return the most telling claim for `play` with `hand` that `advice` bears out, if any."""
    values, busts = advice.values, advice.bust_chance
    best = not advice.cost(play, advice.best)
    weak_dealer = advice.dealer_bust_chance >= WEAK_DEALER
    needs_a_bust = hand.total <= rules.dealer_stands_on
    gains = values[play] > advice.margins[play]
    stand_beats_hit = values[Action.STAND] > values[Action.HIT]
    match play:
        case Action.SURRENDER:
            claims = {Claim.LOSES_LEAST: best}
        case Action.SPLIT:
            claims = {Claim.TWO_HANDS: best}
        case Action.DOUBLE:
            claims = {Claim.AHEAD_OF_WEAK_DEALER: gains and weak_dealer, Claim.AHEAD: gains}
        case Action.HIT:
            claims = {
                Claim.SOFT: hand.soft and hand.total < 21,
                Claim.CANNOT_BUST: not busts,
                Claim.NEEDS_A_BUST: needs_a_bust and advice.dealer_bust_chance < 0.5,
                Claim.BEHIND: values[Action.STAND] < -advice.margins[Action.STAND],
            }
        case Action.STAND:
            claims = {
                Claim.TWENTY_ONE: hand.total == 21,
                Claim.CARD_HURTS: not busts and stand_beats_hit,
                Claim.STRONG: hand.total >= STRONG_HAND and gains and busts > 0.5,
                Claim.WEAK_DEALER: needs_a_bust and weak_dealer and busts > 0,
                Claim.TOO_RISKY: stand_beats_hit and busts >= 0.01,
            }
    claims[Claim.WORTH_MOST] = best
    return next((claim for claim, holds in claims.items() if holds), None)
