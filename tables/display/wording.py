"""The game in plain sentences, for the pages and the console alike."""

import re
from html import escape

from gameplay import Action, Card, Outcome, Rules, TableView
from gameplay.hands import DEALER
from gameplay.log import SHUFFLE, Decided, Forced, decisions
from gameplay.view import HandView

KEYS = {
    "hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R",
    "deal": "B", "join": "J", "leave": "L",
}  # fmt: skip
"""Each move's letter: on the keyboard, in the console and on the strategy chart."""
GAME_BLURBS = {
    "casino": "The classic: hit, stand or double. Blackjack pays extra; a tie lets the bet ride.",
    "campus": "The simplest: hit or stand, bet any amount. The dealer stands on 16.",
    "house": "Your rules: add splits and surrender, up to eight decks, and set the limit.",
}


class Terms(str):
    """Plain text that may hold a range of bets. A page would break its line at the dash."""

    def __html__(self) -> str:
        """Return the text as a template shows it, with each range kept whole."""
        return re.sub(r"\$\d+–\$\d+", r'<span class="whole">\g<0></span>', escape(self))


def money(amount: float) -> str:
    """Return chips as `$10`, and an expected value as `$0.35`."""
    digits = str(abs(amount)) if isinstance(amount, int) else f"{abs(amount):.2f}"
    return f"{'−' if round(amount, 2) < 0 else ''}${digits}"


def gain(amount: float) -> str:
    """Return `amount` as money, with a plus sign on a gain."""
    return ("+" if round(amount, 2) > 0 else "") + money(amount)


def price(cost: float) -> str:
    """Return what a mistake `cost`, however little."""
    return money(cost) if cost >= 0.005 else "under a cent"


def computer(seat: int) -> str:
    """Return what the computer neighbour at `seat` is called."""
    return f"Computer {seat}"


def upcard(points: int) -> str:
    """Return the dealer's card as a strategy chart heads it."""
    return "A" if points == 1 else str(points)


def holding(row: str) -> str:
    """Return a row of the strategy chart: `hard 16`, `8s`."""
    kind, rank = row.split()
    return {"A": "aces", "T": "tens"}.get(rank, f"{rank}s") if kind == "Pair" else row.lower()


def situation(row: str, points: int) -> str:
    """Return a cell of the strategy chart: `hard 16 against 10`, `8s against an ace`."""
    return f"{holding(row)} against {'an ace' if points == 1 else points}"


def totals(hand: HandView) -> str:
    """Return `7 / 17` for a soft hand. The dealer has no choice, so shows only the best total."""
    return str(hand.total) if hand.seat == DEALER else " / ".join(map(str, hand.totals))


def summary(rules: Rules, flat_bet: int | None = None) -> Terms:
    """Return `rules` in one line, with the `flat_bet` if no other is allowed."""
    soft_17 = "hits soft 17" if rules.hit_soft_17 else f"stands on {rules.dealer_stands_on}"
    parts = [
        f"{rules.decks} deck{'s' * (rules.decks > 1)}",
        f"dealer {soft_17}",
        f"blackjack pays {rules.blackjack_pays}",
        f"every bet ${flat_bet}" if flat_bet else limits(rules),
        rules.split and "split",
        rules.surrender and "surrender",
        rules.cut_card and f"cut at {rules.cut_card}%",
    ]
    return Terms(" · ".join(part for part in parts if part))


def limits(rules: Rules) -> Terms:
    """Return the range of bets under `rules`."""
    return Terms(f"${rules.min_bet}" + (f"–${rules.max_bet}" if rules.max_bet else " and up"))


def outcome(view: TableView, seat: int, totals: bool = True, seated: bool = True) -> str:
    """Return who won at `seat` and how much, or nothing while a hand of theirs is unsettled.

    It names the hands' `totals` if asked to. A tied stake rides only for a player still `seated`.
    """
    hands = view.hands_of(seat)
    if not hands or not all(hand.outcome for hand in hands):
        return ""
    late = any(event.forced is Forced.TIME_UP for event in decisions(view.log, seat))
    return "Time ran out. " * late + _result(view, hands, totals, seated)


def _result(view: TableView, hands: list[HandView], totals: bool, seated: bool) -> str:
    dealer = view.dealer
    hand, net = hands[0], sum(hand.net for hand in hands)
    verdict = f"You {'win' if net > 0 else 'lose'} {money(abs(net))}." if net else "You break even."
    if len(hands) > 1:
        first, second = (_ENDS[h.outcome] + f" with {h.total}" * totals for h in hands if h.outcome)
        shown = f"{_dealer(dealer)}. " if totals and all(dealer.cards) else ""
        return f"{shown}Your first hand {first}, your second {second}. {verdict}"
    naturals = dealer.blackjack and view.rules.dealer_checks
    match hand.outcome:
        case Outcome.BLACKJACK:
            return f"Blackjack! {verdict}"
        case Outcome.BUST:
            return f"You bust with {hand.total}. {verdict}" if totals else f"You bust. {verdict}"
        case Outcome.SURRENDER:
            return f"You surrender. {verdict}"
        case Outcome.TIE:
            both = f"You both have {'blackjack' if naturals else hand.total}. " * totals
            fate = "stays on the table" if view.rules.tie_rides and seated else "comes back"
            return f"{both}A tie: your {money(hand.stake)} {fate}."
    if naturals:
        return f"Dealer has blackjack. {verdict}"
    return f"{_dealer(dealer)}, you have {hand.total}. {verdict}" if totals else verdict


def narrate(view: TableView, seat: int | None, names: dict[int, str], totals: bool = True) -> str:
    """Return the latest move as a screen reader should say it to `seat`, given others' `names`."""
    if not view.log:
        return ""
    moves = decisions(view.log)
    if moves:
        mover, action = moves[-1].seat, moves[-1].action
        said = [f"You {action}." if mover == seat else f"{names[mover]}: {action}."]
        if action not in (Action.STAND, Action.SURRENDER) or view.hands_of(mover)[0].split:
            who = "You have" if mover == seat else f"{names[mover]} has"
            said += [f"{who} {_spoken(hand, totals)}." for hand in view.hands_of(mover)]
    else:
        said = [f"You have {_spoken(hand, totals)}." for hand in view.hands_of(seat)]
    if not moves or (view.turn is None and all(view.dealer.cards)):
        said.append(f"Dealer shows {_spoken(view.dealer, totals)}.")
    if reshuffled(view):
        said.append("The cards were reshuffled.")
    if view.turn and view.turn.split and view.turn.seat == seat:
        said.append(f"Play your {'first' if view.hands_of(seat)[0].active else 'second'} hand.")
    return " ".join(said)


def reshuffled(view: TableView) -> bool:
    """Return whether the latest move brought a shuffle, other than Campus's routine one."""
    for event in reversed(view.log):
        if event == SHUFFLE:
            return not view.rules.shuffle_each_deal
        if isinstance(event, Decided):
            break
    return False


def _dealer(hand: HandView) -> str:
    return f"Dealer {'busts with' if hand.total > 21 else 'has'} {hand.total}"


def _spoken(hand: HandView, with_total: bool) -> str:
    cards = ", ".join(card.name.lower() for card in hand.cards if isinstance(card, Card))
    return f"{cards}: {totals(hand).replace('/', 'or')}" if with_total else cards


_ENDS = {Outcome.WIN: "wins", Outcome.TIE: "ties", Outcome.LOSE: "loses", Outcome.BUST: "busts"}
