"""Why a play is the one to make, in words that need no blackjack to follow."""

from gameplay import Action, Rules
from gameplay.odds import Advice
from gameplay.view import HandView

WEAK_DEALER = 1 / 3
"""A dealer who busts this often is worth waiting for."""
STRONG_HAND = 19


def supporting(play: Action, advice: Advice, rules: Rules, hand: HandView, upcard: int) -> str:
    """Return a reason for `play` with `hand` against `upcard`. It cites nothing against it."""
    total = hand.total
    showing = "with an ace" if upcard == 1 else f"with {'an' if upcard == 8 else 'a'} {upcard}"
    about = "about " if advice.margins[Action.STAND] else ""
    dealer_busts = f"{about}{advice.dealer_bust_chance:.0%}"
    busts = f"{advice.bust_chance:.0%} of the time"
    weak_dealer = advice.dealer_bust_chance >= WEAK_DEALER
    needs_a_bust = total <= rules.dealer_stands_on

    match play:
        case Action.SURRENDER:
            return "Playing on loses more than half of your bet on average. This loses only half."
        case Action.SPLIT:
            return f"Each card makes a better start by itself than the two do as {total}."
        case Action.DOUBLE:
            dealer = f", and {showing} the dealer busts {dealer_busts} of the time" * weak_dealer
            return f"One more card should put you ahead{dealer}, so bet twice as much."
        case Action.HIT if hand.soft:
            return f"Your ace can count as 1, so no card can bust you, and one may improve {total}."
        case Action.HIT if not advice.bust_chance:
            return "No card can bust you, so take one."
        case Action.HIT if needs_a_bust:
            return (
                f"Standing on {total} wins only if the dealer busts, "
                f"and {showing} that happens just {dealer_busts} of the time."
            )
        case Action.HIT:
            return f"With the cards that are left, {total} is likely to be beaten."
    if total == 21:
        return "No card can improve on 21."
    if not advice.bust_chance:
        return f"{total} is good enough: a card is more likely to hurt than to help."
    if total >= STRONG_HAND:
        return f"{total} is a strong hand, and a card would bust it {busts}."
    if weak_dealer and needs_a_bust:
        return f"Let the dealer take the risk: {showing} they bust {dealer_busts} of the time."
    return f"A card would bust you {busts}, which is too great a risk."
