"""What a person waits for at the command line, against the start of Python with Django."""

import subprocess
import sys
from functools import partial
from itertools import cycle
from statistics import median

from benchmarks.measure import megabytes, seconds
from tests.support.cases import ROOT
from tests.support.server import scratch_site

STRATEGIES = [
    "from gameplay.strategies import basic as decide\n",
    "def decide(view):\n    return 'hit' if view.turn.total < 17 else 'stand'\n",
    (ROOT / "examples/never_bust.py").read_text(),
]


def run(quick: bool = False) -> None:
    """Print each wait on a fresh clone. The first start installs packages, unless `quick`."""
    python = [sys.executable, "-c", "import django.core.management"]
    unit = median(seconds(partial(subprocess.run, python, check=True)) for _ in range(7))

    def report(name: str, wait: float) -> None:
        print(f"{name:<44}{wait / unit:6.1f}x  ({wait:.2f} s against {unit:.2f} s)", flush=True)

    with scratch_site() as site:
        if not quick:
            subprocess.run(["git", "clone", "--quiet", ROOT, site.folder / "clone"], check=True)
            site.command = [site.folder / "clone/run"]
        for name in ("First start of ./run", "A later start"):
            report(name, seconds(site.start))
            memory = megabytes(site)
            site.stop()
        commands = {
            "The console's first prompt": "play",
            "odds, for one hand": "odds|--hand=T 6|--up=T",
            "odds, for a whole eight-deck House game": "odds|--game=house|--decks=8|--split",
            "simulate, with its default million rounds": "simulate",
        }
        for name, command in commands.items():
            work = partial(site.run, *command.split("|"), input="")
            work().check_returncode()
            report(name, median(seconds(work) for _ in range(1 if quick else 3)))
        files = [site.folder / f"student{number}.py" for number in range(3 if quick else 30)]
        for file, text in zip(files, cycle(STRATEGIES)):
            file.write_text(text)
        compare = partial(site.run, "compare", *files, "--rounds=10000")
        name = f"compare, {len(files)} files of 10,000 rounds"
        report(name, seconds(lambda: compare().check_returncode()))
    print(f"A server that has just started holds {memory:.0f} MB")
