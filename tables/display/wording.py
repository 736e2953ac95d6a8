"""The game in plain sentences, for the pages and the console alike.

A sentence is written whole, with places for figures and names. The names are in the tables here.
"""

import re
from collections.abc import Sequence
from html import escape

from gameplay import Action, Card, Outcome, Rules, TableView
from gameplay.hands import DEALER
from gameplay.log import SHUFFLE, Decided, Forced, decisions
from gameplay.view import HandView
from tables.common.language import figure
from tables.common.language import plural as plural

KEYS = {
    "hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R",
    "deal": "B", "join": "J", "leave": "L",
}  # fmt: skip
"""Each move's letter: on the keyboard, in the console and on the strategy chart."""
MOVES: dict[str, str] = {
    Action.HIT: "Hit", Action.STAND: "Stand", Action.DOUBLE: "Double", Action.SPLIT: "Split",
    Action.SURRENDER: "Surrender",
}  # fmt: skip
"""Each move's name: on a button, in a heading, or first in a sentence."""
VERBS: dict[str, str] = {
    Action.HIT: "hit", Action.STAND: "stand", Action.DOUBLE: "double", Action.SPLIT: "split",
    Action.SURRENDER: "surrender",
}  # fmt: skip
"""Each move's name within a sentence."""
OUTCOMES: dict[str, str] = {
    Outcome.BLACKJACK: "Blackjack", Outcome.WIN: "Win", Outcome.TIE: "Tie", Outcome.LOSE: "Loss",
    Outcome.BUST: "Bust", Outcome.SURRENDER: "Surrender",
}  # fmt: skip
"""The name of each way that a hand can end."""
UPCARDS = {
    1: "an ace", 2: "a 2", 3: "a 3", 4: "a 4", 5: "a 5", 6: "a 6", 7: "a 7", 8: "an 8", 9: "a 9",
    10: "a 10",
}  # fmt: skip
"""The dealer's card within a sentence, by its points."""
GAMES = {"casino": "Casino", "campus": "Campus", "house": "House"}
GAME_BLURBS = {
    "casino": "The classic: hit, stand or double; no splits. Blackjack pays extra, and ties ride.",
    "campus": "The simplest: hit or stand, with no splits. Bet any amount. The dealer stops at 16.",
    "house": "The one for splitting pairs. Add surrender, up to eight decks, and set the limit.",
}


class Terms(str):
    """Plain text that may hold a range of bets or a signed amount. A line could break at either."""

    def __html__(self) -> str:
        """Return the text as a template shows it, with each of those kept whole."""
        fragile = r"\$\d+–\$\d+|[−+]\$[\d,.]*\d"
        return re.sub(fragile, r'<span class="whole">\g<0></span>', escape(self))


def any_of(names: Sequence[str]) -> str:
    """Return `names` as alternatives: `hit, stand or double`."""
    return f"{', '.join(names[:-1])} or {names[-1]}" if names[1:] else names[0]


def all_of(names: Sequence[str]) -> str:
    """Return `names` as a list: `hit, stand and double`."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else names[0]


def about(figure: str, approximate: object = True) -> str:
    """Return `figure`, marked as an approximation if it is `approximate`."""
    return f"about {figure}" if approximate else figure


def money(amount: float) -> str:
    """Return chips as `$10`, and an expected value as `$0.35`."""
    digits = str(abs(amount)) if isinstance(amount, int) else f"{abs(amount):.2f}"
    return f"{'−' if round(amount, 2) < 0 else ''}${digits}"


def gain(amount: float) -> str:
    """Return `amount` as money, with a plus sign on a gain."""
    return ("+" if round(amount, 2) > 0 else "") + money(amount)


def percent(part: int, whole: int) -> str:
    """Return `part` of `whole` as `85%`, rounded down. Only none is 0%, and only all is 100%."""
    return figure(max(100 * part // whole, bool(part)) / 100, ".0%")


def price(cost: float, approximate: object = False) -> str:
    """Return what a mistake `cost`, however little, and whether that is `approximate`."""
    return about(money(cost), approximate) if cost >= 0.005 else "under a cent"


def computer(seat: int) -> str:
    """Return what the computer neighbour at `seat` is called."""
    return f"Computer {seat}"


def upcard(points: int) -> str:
    """Return the dealer's card as a strategy chart heads it."""
    return "A" if points == 1 else str(points)


def holding(row: str) -> str:
    """Return a row of the strategy chart: `hard 16`, `8s`."""
    kind, rank = row.split()
    if kind == "Pair":
        return {"A": "aces", "T": "tens"}.get(rank, f"{rank}s")
    return f"soft {rank}" if kind == "Soft" else f"hard {rank}"


def situation(row: str, points: int) -> str:
    """Return a cell of the strategy chart: `hard 16 against 10`, `8s against an ace`."""
    return f"{holding(row)} against {UPCARDS[1] if points == 1 else points}"


def card_name(card: Card) -> str:
    """Return the name of `card` within a sentence: `queen of diamonds`."""
    return card.name.lower()


def totals(hand: HandView) -> str:
    """Return `7 / 17` for a soft hand. The dealer has no choice, so shows only the best total."""
    return str(hand.total) if hand.seat == DEALER else " / ".join(map(str, hand.totals))


def summary(rules: Rules, flat_bet: int | None = None) -> Terms:
    """Return `rules` in one line, with the `flat_bet` if no other is allowed."""
    parts = [
        plural(rules.decks, "{n} deck", "{n} decks"),
        "dealer hits soft 17"
        if rules.hit_soft_17
        else f"dealer stands on {rules.dealer_stands_on}",
        f"blackjack pays {rules.blackjack_pays}",
        f"every bet ${flat_bet}" if flat_bet else limits(rules),
        rules.split and VERBS[Action.SPLIT],
        rules.surrender and VERBS[Action.SURRENDER],
        rules.cut_card and f"cut at {rules.cut_card}%",
    ]
    return Terms(" · ".join(part for part in parts if part))


def limits(rules: Rules) -> Terms:
    """Return the range of bets under `rules`."""
    least, most = rules.min_bet, rules.max_bet
    return Terms(f"${least}–${most}" if most else f"${least} and up")


def outcome(view: TableView, seat: int, totals: bool = True, seated: bool = True) -> str:
    """Return who won at `seat` and how much, or nothing while a hand of theirs is unsettled.

    It names the hands' `totals` if asked to. A tied stake rides only for a player still `seated`.
    """
    hands = view.hands_of(seat)
    if not hands or not all(hand.outcome for hand in hands):
        return ""
    late = any(event.forced is Forced.TIME_UP for event in decisions(view.log, seat))
    said = ["Time ran out."] if late else []
    if len(hands) > 1:
        said += _split_hands(view.dealer, hands, totals)
    elif how := _how_it_ended(view, hands[0], totals):
        said.append(how)
    if len(hands) == 1 and hands[0].outcome == Outcome.TIE:
        said.append(_tie(money(hands[0].stake), view.rules.tie_rides and seated))
    else:
        said.append(_winnings(sum(hand.net for hand in hands)))
    return " ".join(said)


def narrate(view: TableView, seat: int | None, names: dict[int, str], totals: bool = True) -> str:
    """Return the latest move as a screen reader should say it to `seat`, given others' `names`."""
    if not view.log:
        return ""
    moves = decisions(view.log)
    if moves:
        mover, action = moves[-1].seat, moves[-1].action
        said = [_YOU_PLAY[action] if mover == seat else f"{names[mover]}: {VERBS[action]}."]
        if action not in (Action.STAND, Action.SURRENDER) or view.hands_of(mover)[0].split:
            for hand in view.hands_of(mover):
                held = _spoken(hand, totals)
                said.append(f"You have {held}." if mover == seat else f"{names[mover]} has {held}.")
    else:
        said = [f"You have {_spoken(hand, totals)}." for hand in view.hands_of(seat)]
    if not moves or (view.turn is None and all(view.dealer.cards)):
        said.append(f"Dealer shows {_spoken(view.dealer, totals)}.")
    if reshuffled(view):
        said.append("The cards were reshuffled.")
    if view.turn and view.turn.split and view.turn.seat == seat:
        first = view.hands_of(seat)[0].active
        said.append("Play your first hand." if first else "Play your second hand.")
    return " ".join(said)


def reshuffled(view: TableView) -> bool:
    """Return whether the latest move brought a shuffle, other than Campus's routine one."""
    for event in reversed(view.log):
        if event == SHUFFLE:
            return not view.rules.shuffle_each_deal
        if isinstance(event, Decided):
            break
    return False


def _how_it_ended(view: TableView, hand: HandView, totals: bool) -> str:
    dealer = view.dealer
    naturals = dealer.blackjack and view.rules.dealer_checks
    match hand.outcome:
        case Outcome.BLACKJACK:
            return "Blackjack!"
        case Outcome.BUST:
            return f"You bust with {hand.total}." if totals else "You bust."
        case Outcome.SURRENDER:
            return _YOU_PLAY[Action.SURRENDER]
        case Outcome.TIE if totals:
            return "You both have blackjack." if naturals else f"You both have {hand.total}."
        case Outcome.LOSE if naturals:
            return "Dealer has blackjack."
    if not totals:
        return ""
    if dealer.total > 21:
        return f"Dealer busts with {dealer.total}, you have {hand.total}."
    return f"Dealer has {dealer.total}, you have {hand.total}."


def _split_hands(dealer: HandView, hands: list[HandView], totals: bool) -> list[str]:
    said = []
    if totals and all(dealer.cards):
        total = dealer.total
        said.append(f"Dealer busts with {total}." if total > 21 else f"Dealer has {total}.")
    for name, hand in zip(("Your first hand", "Your second hand"), hands, strict=True):
        assert hand.outcome
        said.append(_SPLIT_HAND_ENDS[hand.outcome][totals].format(hand=name, total=hand.total))
    return said


def _tie(stake: str, rides: bool) -> str:
    if rides:
        return f"A tie: your {stake} stays on the table."
    return f"A tie: your {stake} comes back."


def _winnings(net: int) -> str:
    if net > 0:
        return f"You win {money(net)}."
    return f"You lose {money(-net)}." if net else "You break even."


def _spoken(hand: HandView, with_total: bool) -> str:
    cards = ", ".join(card_name(card) for card in hand.cards if isinstance(card, Card))
    if not with_total:
        return cards
    worth = str(hand.total) if hand.seat == DEALER else any_of([*map(str, hand.totals)])
    return f"{cards}: {worth}"


_YOU_PLAY = {
    Action.HIT: "You hit.",
    Action.STAND: "You stand.",
    Action.DOUBLE: "You double.",
    Action.SPLIT: "You split.",
    Action.SURRENDER: "You surrender.",
}
_SPLIT_HAND_ENDS = {
    Outcome.WIN: ("{hand} wins.", "{hand} wins with {total}."),
    Outcome.TIE: ("{hand} ties.", "{hand} ties with {total}."),
    Outcome.LOSE: ("{hand} loses.", "{hand} loses with {total}."),
    Outcome.BUST: ("{hand} busts.", "{hand} busts with {total}."),
}
"""Without the hand's total, and with it."""
