from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone
from django.utils.crypto import get_random_string

from tables.coach import grading, study
from tables.common.turns import Turns
from tables.hosting.audit import Audit
from tables.models import Contest
from tables.play import clock as table_clock
from tables.play import services
from tests.factories import PlayerFactory
from tests.support.pages import Visitor

ASKING = ("learn.views.steps", "groups.work.services", "groups.work.forms")


@pytest.fixture(autouse=True)
def _the_same_luck(monkeypatch):
    """Each run deals the same cards and asks the same questions, so no test passes by chance."""
    luck = Random(21)
    for module in ("gameplay.shoe", *(f"tables.{name}" for name in ASKING)):
        monkeypatch.setattr(f"{module}.SystemRandom", lambda: Random(luck.random()))
    seats = Random(21)
    monkeypatch.setattr("tables.contests.seating.SystemRandom", lambda: seats)
    secret = Contest._meta.get_field("secret")
    monkeypatch.setattr(secret, "_get_default", lambda: luck.randbytes(16).hex())


@pytest.fixture(autouse=True)
def _tokens_spell_nothing(monkeypatch):
    """Keeps capitals out of CSRF tokens, where a test would now and then find a name or a card."""
    # A token adds two such strings letter by letter, and m + m is still short of A.
    monkeypatch.setattr(
        "django.middleware.csrf.get_random_string",
        lambda length, allowed_chars: get_random_string(length, "abcdefghijklm"),
    )


@pytest.fixture(autouse=True)
def _nobody_is_waiting(monkeypatch):
    """A process remembers whose turn it is by their key, which the next test's players reuse."""
    monkeypatch.setattr(study, "_wanted", {})
    for module in (study, grading):
        monkeypatch.setattr(module, "_turns", Turns())
    monkeypatch.setattr(table_clock, "_pulsed_at", None)


@pytest.fixture
def new_player(db):
    return lambda name=None, **more: Visitor(
        PlayerFactory(**more | ({"username": name} if name else {}))
    )


@pytest.fixture
def ann(new_player):
    return new_player("Ann")


@pytest.fixture
def bob(new_player):
    return new_player("Bob")


@pytest.fixture
def boss(new_player):
    return new_player("Boss", admin=True)


@pytest.fixture
def stranger(db):
    return Visitor()


@pytest.fixture
def audited(db):
    """Fails a test that leaves the books or the cards wrong."""
    yield
    assert list(Audit().faults()) == []


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock. `wait(seconds)` moves it on, and turns the site's loop once."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    monkeypatch.setattr(table_clock, "_up_since", now[0] - timedelta(hours=1))

    def move_on(seconds, loop=True):
        now[0] += timedelta(seconds=seconds)
        if loop:
            services.apply_due()
            services.close_idle()

    return move_on


@pytest.fixture
def at_once(transactional_db):
    """Runs some functions on a thread and a connection each, and returns their results."""

    def run(jobs):
        start = Barrier(len(jobs))

        def work(job):
            try:
                connection.ensure_connection()
                start.wait()
                return job()
            finally:
                connection.close()

        with ThreadPoolExecutor(len(jobs)) as pool:
            return list(pool.map(work, jobs))

    return run
