"""`simulate` against blackjack21: on one core, on two, and from a new process."""

import io
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import psutil
from blackjack21 import DEFAULT_SUITS, Deck, GameState, Table, shoe_reset_hook
from django.core.management import call_command
from numpy.random import default_rng

from benchmarks.measure import seconds
from gameplay import Rules
from gameplay.simulation import simulate
from tables.management.commands.simulate import Command
from tests.support.cases import ROOT

HOUSE = ["--game=house", "--decks=6", "--split", "--cut-card=75", "--count=hi-lo", "--json"]


def run(quick: bool = False) -> None:
    """Print each rate beside blackjack21's, from runs that alternate, and then the other costs."""
    few, many, times = (10_000, 10_000_000, 3) if quick else (100_000, 200_000_000, 5)
    fast(1, "--indices")  # Compiles the loop and works out the indices, if need be.
    for name, play, rounds in (
        ("House with splits and a count", fast, many),
        ("The same with indices", lambda rounds: fast(rounds, "--indices"), many),
        ("The engine itself, drawing as the dealer does", engine, 2 * few),
    ):
        rates = [(rate(play, rounds), rate(peer, few)) for _ in range(times)]
        mine, theirs = map(median, zip(*rates, strict=True))
        ratio = median(a / b for a, b in rates)
        print(f"{name}: {ratio:,.1f}x ({mine:,.0f} rounds a processor second, to {theirs:,.0f})")

    one, two = (partial(fast, many, f"--workers={n}") for n in (1, 2))
    print(f"Two cores: {median(seconds(one) / seconds(two) for _ in range(times)):.2f}x one")
    print(f"A later start: {median(seconds(partial(start, 1)) for _ in range(times)):.2f} s")
    print(f"Memory: {start(many // 10):.0f} MB, and {start(many):.0f} MB for ten times the rounds")


def fast(rounds: int, *options: str) -> None:
    call_command(
        Command(), *HOUSE, "--workers=1", f"--rounds={rounds}", *options, stdout=io.StringIO()
    )


def engine(rounds: int) -> None:
    simulate(Rules(), rounds, default_rng())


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


def start(rounds: int) -> float:
    """Run the command for `rounds` in a new process, and return its most resident megabytes."""
    command = [sys.executable, ROOT / "manage.py", "simulate", *HOUSE, f"--rounds={rounds}"]
    process, most = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        most = max(most, process.memory_info().rss)
        time.sleep(0.01)
    assert process.returncode == 0
    return most / 2**20


def rate(play: Callable[[int], None], rounds: int) -> float:
    start = time.process_time()
    play(rounds)
    return rounds / (time.process_time() - start)
