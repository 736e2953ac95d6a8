"""People use the whole site at random, through its pages, and after each step all is well.

To add a feature, give it a file in `steps/`, and a rule in `sight.py` for any page that names
someone else. To search further: `MACHINE_SEEDS="11 12 13" pytest --slow tests/tables/machine`.
"""

import os
from collections import Counter
from operator import attrgetter

import pytest
from django.db import connection, transaction
from hypothesis import Phase, note, settings
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tables.hosting.audit import Audit
from tests.tables.machine.kept import Kept
from tests.tables.machine.prices import Prices
from tests.tables.machine.settings import Settings
from tests.tables.machine.steps import (
    STEPS,
    accounts,
    contests,
    groups,
    hosting,
    learning,
    looking,
    passing,
    plans,
    screens,
    tables,
    tournaments,
    work,
)
from tests.tables.machine.world import World

AREAS = (
    accounts,
    contests,
    groups,
    hosting,
    learning,
    looking,
    passing,
    plans,
    screens,
    tables,
    tournaments,
    work,
)
"""Importing one registers its steps."""
SEEDS = os.environ.get("MACHINE_SEEDS", "5").split()
UNTRIED = 1
"""The weight that a step gains with each other one, while it has yet to do anything."""
STEERED_FROM = 80
"""From this step on, one that has yet to find anything to do is led up to."""
COLUMNS_EVERY = 20
"""The audit's query of each column costs more than most steps, and what it finds would last."""


def going(site):
    return site.done.total() < site.length


class Site(RuleBasedStateMachine):
    """Hypothesis runs it, and replays and reports a failure. The world's seed picks the steps.

    Left to itself, Hypothesis turns rules off at random and picks evenly among the rest, so few
    runs of this length would get as far as a contest's end.
    """

    def __init__(self, seed, length):
        super().__init__()
        self.savepoint, self.patch = transaction.savepoint(), pytest.MonkeyPatch()
        self.world = World(seed, self.patch)
        self.kept, self.done, self.length = Kept(self.world), Counter(), length
        self.prices, self.chosen = Prices(self.world), Settings(self.world)
        self.stepped = False

    @rule()
    def take_a_step(self):
        world, names = self.world, sorted(STEPS)
        urge = UNTRIED * self.done.total()
        weights = [STEPS[name].weight + (0 if self.done[name] else urge) for name in names]
        self.stepped = going(self)
        while self.stepped:
            world.pass_time(milliseconds=100)
            [name] = world.rng.choices(names, weights)
            try:
                if self.take(name, steer=self.done.total() >= STEERED_FROM and not self.done[name]):
                    note(f"# {name}")
                    self.done[name] += 1
                    return
            except Exception:
                note(f"# {name} failed")
                raise

    def take(self, name, steer):
        step = STEPS[name]
        if (acted := step.take(self.world)) or not (steer and step.after):
            return acted
        for earlier in step.after:
            note(f"# {earlier}, for {name}")
            self.take(earlier, steer)
        return step.take(self.world)

    @precondition(attrgetter("stepped"))
    @invariant()
    def the_audit_is_clean(self):
        columns = self.done.total() % COLUMNS_EVERY == 0 or not going(self)
        jobs = [job for job in Audit().jobs if job.check or columns]
        assert [fault for job in jobs for fault in job.run()] == []

    @precondition(attrgetter("stepped"))
    @invariant()
    def no_stored_result_has_changed(self):
        self.kept.check()

    @precondition(attrgetter("stepped"))
    @invariant()
    def nobody_sees_too_much(self):
        looking.glance(self.world)

    @precondition(attrgetter("stepped"))
    @invariant()
    def a_mistake_has_one_price(self):
        self.prices.check()

    @precondition(attrgetter("stepped"))
    @invariant()
    def no_setting_changes_unless_its_owner_changes_it(self):
        self.chosen.check()

    def teardown(self):
        self.patch.undo()
        if not connection.needs_rollback:
            transaction.savepoint_rollback(self.savepoint)


def run(seed, length):
    sites = []

    def new_site():
        sites.append(Site(seed, length))
        return sites[-1]

    once = settings(max_examples=1, stateful_step_count=length + 1, phases=[Phase.generate])
    run_state_machine_as_test(new_site, settings=once)
    [site] = sites
    print(site.done.total(), dict(site.done))
    return site


@pytest.mark.slow
def test_a_short_life(db):
    assert len(run("1", 30).done) > 15


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_long_life(db, seed):
    site = run(seed, 160)
    idle = sorted(STEPS.keys() - site.done.keys())
    assert not idle, f"These steps never did anything: {idle}"
    assert site.prices.compared, "No price was seen at a table."
