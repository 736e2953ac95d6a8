"""The game in plain sentences, for the pages and the console alike.

A sentence is written whole, with places for figures and names. The names are in `names`.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from html import escape

from django.utils.translation import get_language, gettext_lazy

from gameplay import Action, Card, Outcome, Rules, TableView
from gameplay.counting import CountingSystem
from gameplay.hands import DEALER
from gameplay.log import SHUFFLE, Decided, Forced, decisions
from gameplay.view import HandView
from tables.common.language import Words, figure, fill, plural, say
from tables.display.names import OF_SUIT, RANKS, UPCARDS, VERBS


class Terms(str):
    """Plain text that may hold a range of bets or a signed amount. A line could break at either."""

    def __html__(self) -> str:
        """Return the text as a template shows it, with each of those kept whole."""
        fragile = r"\$\d+–\$\d+|[−+]\$[\d,.]*\d"
        return re.sub(fragile, r'<span class="whole">\g<0></span>', escape(self))


def any_of(names: Sequence[str]) -> str:
    """Return `names` as alternatives: `hit, stand or double`."""
    *most, last = names
    return say("{most} or {last}", most=", ".join(most), last=last) if most else last


def all_of(names: Sequence[str]) -> str:
    """Return `names` as a list: `hit, stand and double`."""
    *most, last = names
    return say("{most} and {last}", most=", ".join(most), last=last) if most else last


def about(amount: str, approximate: object = True) -> str:
    """Return `amount`, marked as an approximation if it is `approximate`."""
    return say("about {amount}", amount=amount) if approximate else amount


def money(amount: float) -> str:
    """Return chips as `$10`, `$1000` or `$25,000`, and an expected value as `$0.35`."""
    digits = in_digits(abs(amount), 0 if isinstance(amount, int) else 2)
    return f"{'−' if round(amount, 2) < 0 else ''}${digits}"


def in_digits(number: float, places: int) -> str:
    """Return `number` to so many `places`. Four digits have no mark, as in the rules' $1000."""
    mark = "," if abs(round(number, places)) >= 10_000 else ""
    return figure(number, f"{mark}.{places}f")


def gain(amount: float) -> str:
    """Return `amount` as money, with a plus sign on a gain."""
    return ("+" if round(amount, 2) > 0 else "") + money(amount)


def percent(part: int, whole: int) -> str:
    """Return `part` of `whole` as `85%`, rounded down. Only none is 0%, and only all is 100%."""
    return figure(max(100 * part // whole, bool(part)) / 100, ".0%")


def price(cost: float, approximate: object = False) -> str:
    """Return what a mistake `cost`, however little, and whether that is `approximate`."""
    return about(money(cost), approximate) if cost >= 0.005 else say("under a cent")


def computer(seat: int) -> str:
    """Return what the computer neighbour at `seat` is called."""
    # Translators: A player whom the site plays, and the number of their seat.
    return say("Computer {seat}", seat=seat)


def upcard(points: int) -> str:
    """Return the dealer's card as a strategy chart heads it."""
    return "A" if points == 1 else str(points)


def holding(row: str) -> str:
    """Return a row of the strategy chart: `hard 16`, `8s`."""
    kind, rank = row.split()
    if kind != "Pair":
        return (
            say("soft {total}", total=rank) if kind == "Soft" else say("hard {total}", total=rank)
        )
    # Translators: This and the next two are pairs, as in "8s against 10".
    return say("aces") if rank == "A" else say("tens") if rank == "T" else say("{rank}s", rank=rank)


def situation(row: str, points: int) -> str:
    """Return a cell of the strategy chart: `hard 16 against 10`, `8s against an ace`."""
    against = UPCARDS[1] if points == 1 else points
    return say("{hand} against {upcard}", hand=holding(row), upcard=against)


def card_name(card: Card) -> str:
    """Return the name of `card` within a sentence: `queen of diamonds`."""
    return _card_name(card.rank, card.suit, get_language())


@cache
def _card_name(rank: str, suit: str, language: str) -> str:
    """Kept for each `language`, since every move tells a screen reader a few."""
    return fill(OF_SUIT[suit], rank=RANKS[rank])


def count_name(system: CountingSystem) -> str:
    """Return what a count is called. The published ones have one name in every language."""
    return say("Your own count") if system.is_own else system.title


def totals(hand: HandView) -> str:
    """Return `7 / 17` for a soft hand. The dealer has no choice, so shows only the best total."""
    return str(hand.total) if hand.seat == DEALER else " / ".join(map(str, hand.totals))


def summary(rules: Rules, flat_bet: int | None = None) -> Terms:
    """Return `rules` in one line, with the `flat_bet` if no other is allowed."""
    parts = [
        plural(rules.decks, "{n} deck", "{n} decks"),
        say("dealer hits soft 17")
        if rules.hit_soft_17
        else say("dealer stands on {total}", total=rules.dealer_stands_on),
        say("blackjack pays {odds}", odds=rules.blackjack_pays),
        say("every bet {amount}", amount=money(flat_bet)) if flat_bet else limits(rules),
        rules.split and VERBS[Action.SPLIT],
        rules.surrender and VERBS[Action.SURRENDER],
        rules.cut_card and say("cut at {share:.0%}", share=rules.cut_card / 100),
    ]
    return Terms(" · ".join(part for part in parts if part))


def limits(rules: Rules) -> Terms:
    """Return the range of bets under `rules`."""
    least, most = rules.min_bet, rules.max_bet
    return Terms(f"${least}–${most}" if most else say("{amount} and up", amount=money(least)))


def outcome(view: TableView, seat: int, totals: bool = True, seated: bool = True) -> str:
    """Return who won at `seat` and how much, or nothing while a hand of theirs is unsettled.

    It names the hands' `totals` if asked to. A tied stake rides only for a player still `seated`.
    """
    hands = view.hands_of(seat)
    if not hands or not all(hand.outcome for hand in hands):
        return ""
    late = any(event.forced is Forced.TIME_UP for event in decisions(view.log, seat))
    said = [say("Time ran out.")] if late else []
    if len(hands) > 1:
        said += _split_hands(view.dealer, hands, totals)
    elif how := _how_it_ended(view, hands[0], totals):
        said.append(how)
    if len(hands) == 1 and hands[0].outcome == Outcome.TIE:
        said.append(_tie(money(hands[0].stake), view.rules.tie_rides and seated))
    else:
        said.append(_winnings(sum(hand.net for hand in hands)))
    return " ".join(said)


def narrate(
    view: TableView, seat: int | None, names: Mapping[int, str], totals: bool = True
) -> str:
    """Return the latest move as a screen reader should say it to `seat`, given others' `names`."""
    if not view.log:
        return ""
    moves = decisions(view.log)
    if moves:
        mover, action = moves[-1].seat, moves[-1].action
        name = None if mover == seat else names[mover]
        said = [_YOU_PLAY[action] if name is None else f"{name}: {VERBS[action]}."]
        if action not in (Action.STAND, Action.SURRENDER) or view.hands_of(mover)[0].split:
            said += [_has(name, hand, totals) for hand in view.hands_of(mover)]
    else:
        said = [_has(None, hand, totals) for hand in view.hands_of(seat)]
    if not moves or (view.turn is None and all(view.dealer.cards)):
        said.append(say("Dealer shows {cards}.", cards=_spoken(view.dealer, totals)))
    if reshuffled(view):
        said.append(say("The cards were reshuffled."))
    if view.turn and view.turn.split and view.turn.seat == seat:
        first = view.hands_of(seat)[0].active
        said.append(say("Play your first hand.") if first else say("Play your second hand."))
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
    dealer, total = view.dealer, hand.total
    naturals = dealer.blackjack and view.rules.dealer_checks
    match hand.outcome:
        case Outcome.BLACKJACK:
            return say("Blackjack!")
        case Outcome.BUST:
            return say("You bust with {total}.", total=total) if totals else say("You bust.")
        case Outcome.SURRENDER:
            return _YOU_PLAY[Action.SURRENDER]
        case Outcome.TIE if totals and naturals:
            return say("You both have blackjack.")
        case Outcome.TIE if totals:
            return say("You both have {total}.", total=total)
        case Outcome.LOSE if naturals:
            return say("Dealer has blackjack.")
    if not totals:
        return ""
    if dealer.total > 21:
        return say(
            "Dealer busts with {theirs}, you have {yours}.", theirs=dealer.total, yours=total
        )
    return say("Dealer has {theirs}, you have {yours}.", theirs=dealer.total, yours=total)


def _split_hands(dealer: HandView, hands: list[HandView], totals: bool) -> list[str]:
    said = []
    if totals and all(dealer.cards):
        ending = (
            say("Dealer busts with {total}.") if dealer.total > 21 else say("Dealer has {total}.")
        )
        said.append(fill(ending, total=dealer.total))
    for name, hand in zip((say("Your first hand"), say("Your second hand")), hands, strict=True):
        assert hand.outcome
        said.append(fill(_SPLIT_HAND_ENDS[hand.outcome, totals], hand=name, total=hand.total))
    return said


def _tie(stake: str, rides: bool) -> str:
    if rides:
        return say("A tie: your {stake} stays on the table.", stake=stake)
    return say("A tie: your {stake} comes back.", stake=stake)


def _winnings(net: int) -> str:
    if net > 0:
        return say("You win {amount}.", amount=money(net))
    return say("You lose {amount}.", amount=money(-net)) if net else say("You break even.")


def _has(name: str | None, hand: HandView, with_total: bool) -> str:
    """Return that `name`, or else the listener, has `hand`."""
    cards = _spoken(hand, with_total)
    if name is None:
        return say("You have {cards}.", cards=cards)
    return say("{name} has {cards}.", name=name, cards=cards)


def _spoken(hand: HandView, with_total: bool) -> str:
    cards = ", ".join(card_name(card) for card in hand.cards if isinstance(card, Card))
    if not with_total:
        return cards
    worth = str(hand.total) if hand.seat == DEALER else any_of([*map(str, hand.totals)])
    return f"{cards}: {worth}"


_YOU_PLAY = Words(
    {
        Action.HIT: gettext_lazy("You hit."),
        Action.STAND: gettext_lazy("You stand."),
        Action.DOUBLE: gettext_lazy("You double."),
        Action.SPLIT: gettext_lazy("You split."),
        Action.SURRENDER: gettext_lazy("You surrender."),
    }
)
_SPLIT_HAND_ENDS = Words(
    {
        # Translators: The hand is "Your first hand" or "Your second hand".
        (Outcome.WIN, False): gettext_lazy("{hand} wins."),
        (Outcome.WIN, True): gettext_lazy("{hand} wins with {total}."),
        (Outcome.TIE, False): gettext_lazy("{hand} ties."),
        (Outcome.TIE, True): gettext_lazy("{hand} ties with {total}."),
        (Outcome.LOSE, False): gettext_lazy("{hand} loses."),
        (Outcome.LOSE, True): gettext_lazy("{hand} loses with {total}."),
        (Outcome.BUST, False): gettext_lazy("{hand} busts."),
        (Outcome.BUST, True): gettext_lazy("{hand} busts with {total}."),
    }
)
"""By the outcome, and whether the hand's total is told."""
