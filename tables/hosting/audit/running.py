"""Dividing the audit into jobs, and running them on every core."""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from django.db import connection
from django.db.models import Model, Sum

from tables.common.transactions import snapshot
from tables.hosting.audit import careers, columns, contests, grades, groups, tables, work
from tables.hosting.processes import start_process
from tables.models import Career, Contest, Group, Round, Sitting, Table

JOB_ROWS = 200
JOB_WORK = 5000
"""Work is counted in the time that one round takes to replay."""
PROCESS_WORK = 20_000
"""Less is done sooner than another process can start."""
MAX_PROCESSES = 8


class Check(NamedTuple):
    """One kind of row, and what finds the faults of several such rows."""

    model: type[Model]
    faults: Callable[[list[int]], Iterator[str]]
    rounds: str
    """The lookup that leads from a row to the counts of its rounds."""
    work: float
    """For each of those rounds."""


TABLES = Check(Table, tables.faults, "sittings__rounds", 1)
CHECKS = (
    TABLES,
    Check(Career, careers.faults, "sittings__rounds", 0.1),
    Check(Career, grades.faults, "sittings__rounds", 0.1),
    Check(Contest, contests.faults, "tables__sittings__rounds", 0.5),
    Check(Group, work.faults, "works__length", 0.5),
)
REGRADING = Check(Career, grades.regraded, "sittings__rounds", 30)


class Job(NamedTuple):
    """Some rows to check. They are read at one moment, so play can go on meanwhile."""

    check: Check | None
    """`None` for the checks that take in the whole database."""
    keys: list[int]
    work: float

    def run(self) -> list[str]:
        """Return a line for each mismatch. A row that cannot be read hides no other's faults."""
        with snapshot():
            if self.check is None:
                return list(columns.faults()) or list(groups.faults())
            try:
                return list(self.check.faults(self.keys))
            except Exception as error:  # Stored junk can raise anything.
                cause = type(error).__name__
        if len(self.keys) > 1:
            return [fault for key in self.keys for fault in self._replace(keys=[key]).run()]
        return [f"{self.check.model.__name__} {self.keys[0]}: its data cannot be read ({cause})."]


class Audit:
    """One pass over the whole database."""

    def __init__(self, regrade: bool = False) -> None:
        """Plan the jobs. To `regrade` is to price every decision again, which is far slower."""
        self.checked = {
            "table": Table.objects.count(),
            "game": Sitting.objects.count(),
            "round": Round.objects.count(),
        }
        self.jobs = [Job(None, [], self.checked["round"] * 0.15)]
        for check in (*CHECKS, REGRADING) if regrade else CHECKS:
            self.jobs += _jobs(check)
        self.work = sum(job.work for job in self.jobs)

    def faults(self, progress: Callable[[float], object] = lambda work: None) -> Iterator[str]:
        """Yield a line for each mismatch, and tell `progress` of each piece of `work` done."""
        with self._runner() as run:
            for job, faults in zip(self.jobs, run(Job.run, self.jobs), strict=True):
                yield from faults
                progress(job.work)

    @contextmanager
    def _runner(self) -> Iterator[Callable[..., Iterator[list[str]]]]:
        """Yield a `map`: one that uses other processes, if they would help."""
        processes = min(os.cpu_count() or 1, MAX_PROCESSES, int(self.work // PROCESS_WORK))
        # Another process would not see a transaction that is still open.
        if processes < 2 or connection.in_atomic_block:
            yield map
            return
        pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), start_process)
        try:
            yield pool.map
        finally:
            pool.shutdown(cancel_futures=True)


def is_sound(table: Table) -> bool:
    """Return whether the audit finds no mismatch at `table`."""
    return not Job(TABLES, [table.pk], 0).run()


def _jobs(check: Check) -> Iterator[Job]:
    """Divide the rows of `check` into jobs of about one size."""
    sizes = check.model._base_manager.values_list("pk").annotate(size=Sum(check.rounds, default=0))
    keys, work = [], 0.0
    for key, rounds in sizes.order_by("pk").iterator():
        keys.append(key)
        work += 5 + rounds * check.work
        if len(keys) == JOB_ROWS or work >= JOB_WORK:
            yield Job(check, keys, work)
            keys, work = [], 0
    if keys:
        yield Job(check, keys, work)
