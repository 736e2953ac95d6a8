"""`simulate --strategy dealer` on one worker, against blackjack21 hitting below 17."""

import io
import time
from collections.abc import Callable
from statistics import median

from blackjack21 import DEFAULT_SUITS, Deck, GameState, Table, shoe_reset_hook
from django.core.management import call_command

from tables.management.commands.simulate import Command


def run(quick: bool = False) -> None:
    """Print both rates, from runs that alternate."""
    rounds = 10_000 if quick else 100_000
    rates = [(rate(ours, 4 * rounds), rate(peer, rounds)) for _ in range(5)]
    mine, theirs = map(median, zip(*rates, strict=True))
    ratio = median(a / b for a, b in rates)
    print(f"{ratio:.1f}x  ({mine:,.0f} rounds a processor second, against {theirs:,.0f})")


def ours(rounds: int) -> None:
    call_command(Command(), strategy="dealer", workers=1, rounds=rounds, stdout=io.StringIO())


def peer(rounds: int) -> None:
    deck = Deck(DEFAULT_SUITS, count=4)
    table = Table([("player", 2)], deck, on_round_reset=shoe_reset_hook(deck))
    for _ in range(rounds):
        table.start_game()
        while table.state == GameState.PLAYERS_TURN:
            if table.current_hand.total < 17:
                table.hit()
            else:
                table.stand()


def rate(play: Callable[[int], None], rounds: int) -> float:
    start = time.process_time()
    play(rounds)
    return rounds / (time.process_time() - start)
