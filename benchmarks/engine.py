"""`simulate` against FreeBJ and blackjack21: on one core, on two, and from a new process."""

import io
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import psutil
from blackjack21 import DEFAULT_SUITS, Deck, GameState, Table, shoe_reset_hook
from django.core.management import call_command

from benchmarks.measure import seconds
from gameplay import Rules, TableView
from gameplay.lab import simulator
from gameplay.lab.setup import Setup
from gameplay.simulation import simulate
from tables.management.commands.simulate import Command
from tests.support.cases import ROOT

HOUSE = ["--game=house", "--decks=6", "--split", "--cut-card=75", "--count=hi-lo", "--json"]
Play = Callable[[int], None]


def run(quick: bool = False) -> None:
    """Print each rate beside a peer's, from runs that alternate, and then the other costs."""
    few, many, times = (2000, 4_000_000, 1) if quick else (20_000, 60_000_000, 3)
    fast(1, "--indices")  # Compiles the loop and works out the indices, if need be.
    count = "House with splits and a count", fast, many
    indexed = "The same with indices", lambda rounds: fast(rounds, "--indices"), many
    if shutil.which("freebj"):
        print("Against FreeBJ")
        beside(*count, freebj, many // 10, times)
        beside(*indexed, lambda rounds: freebj(rounds, "--deviations"), many // 10, times)
    else:
        print("FreeBJ is left out, since there is no `freebj` on the PATH.")
    print("Against blackjack21")
    for contender in (
        count,
        indexed,
        ("A strategy in Python, read as a chart", as_chart, many),
        ("The same in the engine, with a view for each decision", engine, 2 * few),
    ):
        beside(*contender, peer, few, times)

    one, two = (partial(fast, many, f"--workers={n}") for n in (1, 2))
    print(f"Two cores: {median(seconds(one) / seconds(two) for _ in range(times)):.2f}x one")
    print(f"A later start: {median(seconds(partial(start, 1)) for _ in range(times)):.2f} s")
    print(f"Memory: {start(many // 10):.0f} MB, and {start(many):.0f} MB for ten times the rounds")


def beside(name: str, ours: Play, rounds: int, theirs: Play, their_rounds: int, times: int) -> None:
    rates = [(rate(ours, rounds), rate(theirs, their_rounds)) for _ in range(times)]
    mine, other = map(median, zip(*rates, strict=True))
    ratio = median(a / b for a, b in rates)
    line = f"  {name}: {ratio:,.1f}x ({mine:,.0f} rounds a processor second, to {other:,.0f})"
    print(line, flush=True)


def fast(rounds: int, *options: str) -> None:
    call_command(
        Command(), *HOUSE, "--workers=1", f"--rounds={rounds}", *options, stdout=io.StringIO()
    )


def freebj(rounds: int, *options: str) -> None:
    command = ["freebj", "-j1", "--hilo", "-d6", f"-n{rounds}", *options]
    subprocess.run(command, capture_output=True, check=True)


def below_17(view: TableView) -> str:
    return "hit" if view.turn and view.turn.total < 17 else "stand"


def as_chart(rounds: int) -> None:
    simulator.simulate(Setup(Rules(), play=below_17), rounds, seed=1)


def engine(rounds: int) -> None:
    simulate(Rules(), rounds, 1, below_17)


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


def rate(play: Play, rounds: int) -> float:
    """Return the rounds in a processor second, of this process and of any that `play` runs."""
    start = sum(os.times()[:4])
    play(rounds)
    return rounds / (sum(os.times()[:4]) - start)
