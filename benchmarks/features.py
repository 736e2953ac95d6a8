"""The processor time of each feature, on a small input and on the largest that it takes."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import call, processor_seconds
from gameplay import Rules
from gameplay.counting import COUNTS
from gameplay.lab.betting import best_ramp
from gameplay.lab.index_sets import IndexSet, resolve
from gameplay.lab.ramps import MAX_UNITS, parse_ramp
from gameplay.lab.setup import Setup
from gameplay.lab.simulator import simulate
from gameplay.lab.trips import MAX_HOURS, MAX_PACE, trip
from tests.support.cases import ROOT
from tests.support.server import scratch_site

HOUSE = Rules.named("house", decks=6, split=True, cut_card=75)
RAMP = parse_ramp("+1:2 +2:4 +3:8")
SIMULATE = "simulate --game=house --decks=6 --split --cut-card=75 --rounds=10000000 --workers=1"
COMMANDS = {
    "simulate, for comparison": ("", ""),
    "simulate --best-ramp": (
        "--best-ramp --bankroll=2000",
        "--best-ramp --bankroll=20000 --spread=1000 --sit-out",
    ),
    "simulate --hours": (
        "--bankroll=2000 --hours=4",
        f"--bankroll=2000 --hours={MAX_HOURS} --pace={MAX_PACE - 1}",
    ),
    "simulate --top-indices": ("--top-indices=6", "--top-indices=200 --count=halves"),
}


def run(quick: bool = False) -> None:
    """Print the milliseconds of each page, library call and command. If `quick`, only small."""
    sizes = ["small"] if quick else ["small", "large"]
    print(f"{'':<44}" + "".join(f"{size:>9}" for size in sizes))
    with scratch_site() as site:
        pages = call(site, "feature_pages.measure", sizes)
    for name in pages[0]:
        show(name, [times[name] for times in pages])
    for name, works in library():
        show(name, [processor_seconds(work) for work in works[: len(sizes)]])
    for name, options in COMMANDS.items():
        show(name, [command(f"{SIMULATE} {more}") for more in options[: len(sizes)]])


def library() -> Iterator[tuple[str, list[partial[object]]]]:
    """Yield each call's name, with that call on a small input and on a large one."""
    setup = Setup(HOUSE, ramp=RAMP)
    tally = simulate(setup, 20_000_000, seed=1)
    spreads = (10, 2000), (MAX_UNITS, 20_000)
    for name, simple in (("best_ramp", False), ("best_ramp, in three steps", True)):
        yield name, [partial(best_ramp, tally, *one, 0.05, True, simple) for one in spreads]
    lengths = 400, MAX_HOURS * MAX_PACE - 1
    yield "trip", [partial(trip, tally, setup, 2000, rounds) for rounds in lengths]
    sets = (6, "hi-lo"), (200, "halves")
    yield (
        "resolve, for the top indices",
        [partial(resolve, IndexSet("top", top), HOUSE, COUNTS[count], RAMP) for top, count in sets],
    )


def command(words: str) -> float:
    """Return the processor seconds of a command, its start included."""
    before = sum(os.times()[2:4])
    line = [sys.executable, ROOT / "manage.py", *words.split(), "--seed=1", "--json"]
    json.loads(subprocess.run(line, capture_output=True, check=True).stdout)
    return sum(os.times()[2:4]) - before


def show(name: str, seconds: list[float]) -> None:
    print(f"{name:<44}" + "".join(f"{1000 * one:9,.0f}" for one in seconds), flush=True)
