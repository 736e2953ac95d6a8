"""A class's worth of strategy files through the command `compare`."""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.cases import ROOT

STRATEGIES = [
    "from gameplay.strategies import basic as decide\n",
    "def decide(view):\n    return 'hit' if view.turn.total < 17 else 'stand'\n",
    (ROOT / "examples/never_bust.py").read_text(),
]


def run(quick: bool = False) -> None:
    """Print the time for thirty files of 100,000 rounds, or for a tenth as many if `quick`."""
    files, rounds = 30, 10_000 if quick else 100_000
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"student{number}.py") for number in range(files)]
        for number, path in enumerate(paths):
            path.write_text(STRATEGIES[number % len(STRATEGIES)])
        command = [sys.executable, ROOT / "manage.py", "compare", *paths, f"--rounds={rounds}"]
        start, before = time.perf_counter(), _processor_time()
        done = subprocess.run([*command, "--seed=1", "--json"], capture_output=True, check=True)
        seconds, processor = time.perf_counter() - start, _processor_time() - before
    assert [row["error"] for row in json.loads(done.stdout)] == [None] * files
    print(
        f"compare, {files} files of {rounds:,} rounds: {seconds:.1f} s, "
        f"with {processor:.1f} s of processor time",
        flush=True,
    )


def _processor_time() -> float:
    """Return the processor time of every process that this one has waited for."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
