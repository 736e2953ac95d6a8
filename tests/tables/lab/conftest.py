from functools import cache

import pytest

from tables.lab import runs, worker

_take_further = cache(worker.take_further)


@pytest.fixture
def simulate(db):
    """Plays more batches of the most pressing run, here and now."""

    def play(times=1):
        for _ in range(times):
            run = runs.next_run()
            runs.record(run, *_take_further(run.setup, run.batches, run.tally, run.batches + 1))

    return play
