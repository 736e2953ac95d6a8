import threading
from unittest.mock import Mock

import pytest
from django.db import OperationalError

from tables.upkeep import chores, loop


def chore(*results, every=3600):
    return loop.Chore(Mock(side_effect=results, __name__="dusting"), every)


def test_a_chore_with_more_to_do_goes_on_and_lets_others_have_a_turn():
    stop, done = threading.Event(), []

    def backlog():
        done.append("slice")
        if len(done) > 3:
            stop.set()
        return True

    loop.run([loop.Chore(backlog, 3600), loop.Chore(lambda: done.append("other"), 3600)], stop)
    assert done == ["slice", "other", "slice", "slice"]


def test_a_failing_chore_is_logged_once_and_tried_again(caplog):
    dusting = chore(ValueError(), ValueError(), False, ValueError())
    logged = []
    for _ in range(4):
        dusting.do()
        logged.append(len(caplog.records))
    assert logged == [1, 1, 1, 2]


@pytest.mark.parametrize(("error", "noted"), [(OperationalError(), 1), (ValueError(), 0)])
def test_an_outage_is_told_apart_from_a_fault(error, noted):
    dusting = chore(error)
    dusting.on_outage = Mock()
    dusting.do()
    assert dusting.on_outage.call_count == noted


def test_slow_work_never_delays_a_deadline():
    busy, ticked = threading.Event(), threading.Event()
    stuck = loop.Chore(lambda: busy.set() or not ticked.wait(30), 3600)
    tick = loop.Chore(lambda: busy.is_set() and ticked.set(), 0.01)
    stop = loop.start({"slow": [stuck], "deadlines": [tick]})
    assert ticked.wait(20)
    stop.set()


def test_every_chore_runs_on_an_empty_site_and_then_rests(db):
    for shift in chores.SHIFTS.values():
        assert not any(chore.work() for chore in shift)
