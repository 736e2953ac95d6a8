"""Playing a round again from its log, through the engine that first played it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from gameplay.cards import BY_CODE
from gameplay.errors import BlackjackError, DamagedData
from gameplay.game import BlackjackGame
from gameplay.log import Action, Bet, Dealt, Decided, Event, Shuffled, TurnedOver
from gameplay.rules import Rules
from gameplay.shoe import Shoe
from gameplay.view import TableView

_STAND_IN = BY_CODE["2S"]
"""Stands in for a card that was never shown, since a two cannot make a blackjack."""
_NEVER_USED = Random(0)
"""A replay's shoe is never shuffled, and the system's generator is slow to make."""


def replay(
    rules: Rules, log: Sequence[Event], seat: int | None = None, chips: int = 0
) -> Iterator[tuple[TableView, Action | None]]:
    """Yield the table before each decision in `log` with that decision, then as `log` leaves it.

    The views are those of `seat`, who had `chips` before betting. A log does not say how full
    the shoe was, so the views' card counts mean nothing. Raises `DamagedData` where `log` does
    not follow the `rules`.
    """
    for game, place, action in _steps(rules, log, seat, chips, whole=False):
        yield _view(game, rules, log[:place], seat), action


def final_view(
    rules: Rules, log: Sequence[Event], seat: int | None = None, chips: int = 0
) -> TableView:
    """Return the last view that `replay` yields, without making the others.

    The engine must write the very same `log`, shuffles apart, and not a card more.
    """
    *_, (game, _, _) = _steps(rules, log, seat, chips, whole=True)
    return _view(game, rules, log, seat)


def _steps(
    rules: Rules, log: Sequence[Event], seat: int | None, chips: int, whole: bool
) -> Iterator[tuple[BlackjackGame, int, Action | None]]:
    """Yield one game as it stands at each decision and at the end, with its place in `log`.

    Unless it must be `whole`, the log may stop short of what follows by itself.
    """
    try:
        game = _deal(rules, log, seat, chips)
        for place, event in enumerate(log):
            if type(event) is Decided:
                yield game, place, event.action
                game.act(event.action, event.seat, event.forced)
    except BlackjackError as error:
        raise DamagedData("damaged", f"The log of a round breaks the rules. {error}") from None
    logged = [event for event in log if type(event) is not Shuffled]
    if logged != (game.log if whole else game.log[: len(logged)]):
        raise DamagedData(
            "damaged", "The log of a round does not follow from its cards and decisions."
        )
    yield game, len(log), None


def _deal(rules: Rules, log: Sequence[Event], seat: int | None, chips: int) -> BlackjackGame:
    """Return a game with the bets of `log` dealt, and the rest of its cards next in the shoe."""
    stakes: list[Bet] = []
    cards = [_STAND_IN]  # The shoe must not run out with the log's last card.
    hole = _STAND_IN
    for event in reversed(log):
        if type(event) is Dealt:
            cards.append(event.card or hole)
        elif type(event) is TurnedOver:
            hole = event.card
        elif type(event) is Bet:
            stakes.append(event)
    shoe = Shoe(rules.decks, _NEVER_USED, cards)
    game = BlackjackGame(_open_rules(rules), shoe, max([bet.seat for bet in stakes], default=1))
    game.button = stakes[-1].seat if stakes else None  # The log's first bet.
    for bet in stakes:
        game.sit(chips if bet.seat == seat else 4 * bet.amount, bet.seat)
        game.bet(bet.amount, bet.seat)
    game.deal()
    return game


@lru_cache(maxsize=256)
def _open_rules(rules: Rules) -> Rules:
    """Return `rules` with no shuffle, and no maximum, which a doubled tie's stake may pass."""
    return replace(rules, max_bet=None, shuffle_each_deal=False, cut_card=None)


def _view(game: BlackjackGame, rules: Rules, log: Sequence[Event], seat: int | None) -> TableView:
    """Return the view of `game` from `seat`, with the true `rules` and `log`."""
    return game.view(seat)._replace(rules=rules, log=tuple(log))
