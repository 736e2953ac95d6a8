"""Playing a round again from its log, through the engine that first played it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gameplay.cards import BY_CODE, DECK, Card
from gameplay.game import BlackjackGame
from gameplay.log import Action, Dealt, Decided, Event, TurnedOver, bets
from gameplay.rules import Rules
from gameplay.shoe import Shoe
from gameplay.view import TableView


def replay(
    rules: Rules, log: Sequence[Event], seat: int | None = None, chips: int = 0
) -> Iterator[tuple[TableView, Action | None]]:
    """Yield the table before each decision in `log` with that decision, then as `log` leaves it.

    The views are those of `seat`, who had `chips` before betting. A log does not say how full
    the shoe was, so the views' card counts mean nothing.
    """
    # The stake left by a doubled tie may be over the maximum, and the cards come in log order.
    open_rules = replace(rules, max_bet=None, shuffle_each_deal=False, cut_card=None)
    stakes = bets(log)
    shoe = Shoe(rules.decks, cards=[*DECK, *reversed(_dealing_order(log))])
    game = BlackjackGame(open_rules, shoe, max(stakes))
    for number, bet in stakes.items():
        game.sit(chips if number == seat else 4 * bet, number)
        game.bet(bet, number)
    game.deal()
    for place, event in enumerate(log):
        if isinstance(event, Decided):
            yield game.view(seat)._replace(rules=rules, log=tuple(log[:place])), event.action
            game.act(event.action, event.seat)
    yield game.view(seat)._replace(rules=rules, log=tuple(log)), None


def _dealing_order(log: Sequence[Event]) -> list[Card]:
    """Return the cards of `log` as they left the shoe."""
    # A two stands in for a card that was never shown, since it cannot make a blackjack.
    hole = next((event.card for event in log if isinstance(event, TurnedOver)), BY_CODE["2S"])
    return [event.card or hole for event in log if isinstance(event, Dealt)]
