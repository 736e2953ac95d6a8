"""The loop that does each chore when it is due."""

import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from django.db import connection

from tables.common import outages

REST = 2
"""A chore with more to do first rests for this many times as long as it has just worked."""

logger = logging.getLogger(__name__)


@dataclass
class Chore:
    """Work that is safe to kill half-way, and to do on several servers at once."""

    work: Callable[[], object]
    """Does a slice of it, and returns something true if more is waiting."""
    every: float
    """In seconds."""
    on_outage: Callable[[], None] = lambda: None
    due: float = 0
    failing: bool = False

    def do(self) -> None:
        """Do a slice, and work out when the next is due. A failure is logged once, and retried."""
        start, more = time.thread_time(), False
        try:
            more = bool(self.work())
            self.failing = False
        except Exception as error:
            if not self.failing:
                logger.exception("The chore %s failed", self.work.__name__)
            self.failing = True
            if outages.cause(error):
                self.on_outage()
            connection.close()  # It may be broken.
        rest = REST * (time.thread_time() - start) if more else self.every
        self.due = time.monotonic() + min(rest, self.every)


def run(chores: Sequence[Chore], stop: threading.Event) -> None:
    """Do whichever of `chores` is due next, until `stop` is set."""
    while True:
        chore = min(chores, key=lambda chore: chore.due)
        if stop.wait(chore.due - time.monotonic()):
            return
        chore.do()


def start(shifts: Mapping[str, Sequence[Chore]]) -> threading.Event:
    """Run each of `shifts` on a thread of its own, and return the event that stops them."""
    stop = threading.Event()
    for name, chores in shifts.items():
        threading.Thread(target=run, args=(chores, stop), name=name, daemon=True).start()
    return stop
