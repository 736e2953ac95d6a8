"""Asking for a run, and choosing which to work on. Runs are shared by everyone who asks."""

import logging
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from gameplay.lab.setup import Setup
from gameplay.lab.simulator import BATCH
from gameplay.lab.tally import RoundTally
from tables.common.language import say
from tables.common.limits import Limit
from tables.common.refusals import Refused
from tables.common.transactions import writing
from tables.common.turns import Share, Turns
from tables.models import LabRun

BATCHES = 250
ROUNDS = BATCHES * BATCH
"""In a finished run."""
MOST_KEPT = 500
MOST_FAILURES = 3
NEW_RUNS = Limit("lab", 300, timedelta(hours=1))
"""For each player."""

WATCHED = timedelta(seconds=6)
"""A run that was asked for this recently is on someone's screen, and goes first."""
WANTED = timedelta(minutes=2)
"""One that nobody has asked for in this long rests, until somebody does."""

logger = logging.getLogger(__name__)
_turns = Turns()


class LabIsBusy(Refused):
    """A run that cannot be started now."""


class RunStatus(NamedTuple):
    """How far a run has got."""

    tally: RoundTally
    finished: bool
    failed: bool


def ask(setup: Setup, player_id: int) -> RunStatus:
    """Return the progress of the run for `setup`, which is started for `player_id` if it is new."""
    run = LabRun.objects.filter(setup=setup.write()).first() or _start(setup, player_id)
    now, finished = timezone.now(), run.batches >= BATCHES
    stored = LabRun.objects.filter(pk=run.pk)
    try:
        tally = RoundTally.read(run.tally)
    except (ValueError, TypeError, IndexError, OverflowError):
        tally = RoundTally()
    # Version 2.0 did not note where ties rode to, which the best ramp needs.
    outdated = setup.ties_ride and tally.rounds and not tally.ties.any()
    if outdated or tally.rounds != run.batches * BATCH:
        if not outdated:
            logger.warning("The lab's run %s is damaged, and starts again", run.pk)
        with writing():
            stored.update(batches=0, tally="", failures=0, asked_at=now)
        return RunStatus(RoundTally(), finished=False, failed=False)

    failed = run.failures >= MOST_FAILURES
    if now - run.asked_at > (WANTED if finished or failed else WATCHED / 2):
        with writing():
            stored.update(asked_at=now, asked_by=player_id, **{"failures": 0} if failed else {})
        failed = False
    return RunStatus(tally, finished, failed)


def next_run() -> LabRun | None:
    """Return the run to work on: of those being watched, one of the player whose turn it is.

    Of theirs, it is the one that has got least far.
    """
    wanted = _wanted().order_by("batches", "-asked_at", "pk")
    askers = wanted.values_list("pk", "asked_by", "asked_by__joined_from")
    watched = askers.filter(asked_at__gte=timezone.now() - WATCHED)
    waiting = {pk: Share.of(player, joined_from) for pk, player, joined_from in watched or askers}
    return wanted.select_related("asked_by").filter(pk__in=_turns.order(waiting)[:1]).first()


def charge(run: LabRun, seconds: float) -> None:
    """Note that `seconds` of the lab's time have gone on `run`."""
    joined_from = run.asked_by.joined_from if run.asked_by else ""
    _turns.charge(Share.of(run.asked_by_id, joined_from), seconds)


def record(run: LabRun, batches: int, tally: str) -> None:
    """Store that `run` has got to `batches`, with `tally`, unless it has moved on meanwhile.

    A batch's number decides its cards, so work that two servers both did is stored only once.
    """
    with writing():
        _unchanged(run).update(batches=batches, tally=tally, failures=0)


def record_failure(run: LabRun) -> None:
    """Store that the simulating process died on `run`."""
    with writing():
        _unchanged(run).update(failures=run.failures + 1)


def _unchanged(run: LabRun) -> QuerySet[LabRun]:
    return LabRun.objects.filter(pk=run.pk, batches=run.batches)


def _wanted() -> QuerySet[LabRun]:
    return LabRun.objects.filter(
        asked_at__gt=timezone.now() - WANTED, batches__lt=BATCHES, failures__lt=MOST_FAILURES
    )


def _start(setup: Setup, player_id: int) -> LabRun:
    if not NEW_RUNS.take(player_id):
        raise LabIsBusy(
            say(
                "You can start {most} runs an hour. Those already made still answer.",
                most=NEW_RUNS.times,
            )
        )
    with writing():
        run, _ = LabRun.objects.get_or_create(
            setup=setup.write(), defaults={"asked_at": timezone.now(), "asked_by_id": player_id}
        )
        forgotten = LabRun.objects.order_by("-asked_at").values_list("pk", flat=True)[MOST_KEPT:]
        LabRun.objects.filter(pk__in=list(forgotten)).delete()
    return run
