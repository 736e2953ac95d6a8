"""A page offers only what will work: every link and button, for each role in each state."""

from random import Random

import pytest

from gameplay import shoe
from tables import urls
from tables.learn.views import steps
from tables.models import Contest
from tests.tables.lab.conftest import simulate  # noqa: F401
from tests.tables.sweep import states  # noqa: F401
from tests.tables.sweep.stage import STATES, Stage
from tests.tables.sweep.walk import undone

EVERYDAY = (
    "first visit: stranger",
    "alone: deciding",
    "shared: locked",
    "skill: gathering",
    "rematch: playing",
    "drill: tags",
)
REACHING_EVERY_PAGE = {
    "first visit: stranger": (),
    "regular": (),
    "lab": (),
    "quiz": (),
    "shared: open": ("stranger", "seated guest"),
    "evening: waiting": ("host at the TV",),
    "skill: gathering": ("host",),
    "skill: decided": ("host",),
    "lost browser": (),
    "many contests": (),
    "group work: open": ("host", "idle member"),
    "group people: open": ("host", "account member", "stranger"),
    "marks: top three": (),
}
"""States, with the roles to take if not all. A new page that none of them reaches adds one."""
NOT_OFFERED = ("/events/", "admin/")
"""Streams, which scripts open, and what belongs to Django's admin."""


@pytest.fixture
def sweep(request, db, monkeypatch):
    """Sets a state up, with the same cards and questions in every run, and returns its walks."""
    for module in (shoe, steps):
        monkeypatch.setattr(module, "SystemRandom", lambda: Random(21))
    monkeypatch.setattr(Contest._meta.get_field("secret"), "_get_default", lambda: "5" * 32)

    def walks(state, *roles):
        with undone():
            STATES[state](stage := Stage(request.getfixturevalue))
            return dict(stage.walks(*roles))

    return walks


@pytest.mark.parametrize(
    "state",
    [name if name in EVERYDAY else pytest.param(name, marks=pytest.mark.slow) for name in STATES],
)
def test_everything_on_offer_works(sweep, state):
    walks = sweep(state)
    faults = [f"{role}: {fault}" for role, walk in walks.items() for fault in walk.faults]
    assert not faults, "\n".join(faults)
    assert any(walk.pressed for walk in walks.values())


def test_the_everyday_sample_names_real_states():
    assert set(EVERYDAY) <= set(STATES)


@pytest.mark.slow
def test_every_page_is_reached(sweep):
    routes = {str(page.pattern) for package in urls.urlpatterns for page in package.url_patterns}
    for state, roles in REACHING_EVERY_PAGE.items():
        for walk in sweep(state, *roles).values():
            routes -= walk.routes
    assert [route for route in routes if not any(part in route for part in NOT_OFFERED)] == []
