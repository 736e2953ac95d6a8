"""The short form of `./run bench faults`. A storm raises `AssertionError` at any loss."""

import pytest

from tests.support.cases import ROOT
from tests.support.storms import storm, upgrades

pytestmark = [pytest.mark.slow, pytest.mark.posix]


def test_sqlite_loses_no_move_or_mark_when_its_server_is_killed_and_frozen():
    figures = storm.on_sqlite(kills=3, freezes=1)
    assert (figures["kills"], figures["freezes"]) == (3, 1)
    assert figures["marks"] >= 9 and figures["finals"] >= 2


def test_two_servers_lose_none_when_they_are_killed_and_postgresql_crashes(postgres):
    figures = storm.on_postgresql(postgres, kills=2, freezes=1)
    assert (figures["kills"], figures["freezes"], figures["database crashes"]) == (2, 1, 1)
    assert figures["marks"] >= 9 and figures["finals"] >= 2


def test_an_upgrade_that_is_killed_between_its_writes_ends_as_if_left_alone():
    assert upgrades.interrupt(ROOT / "fixtures/dumps/2.0.sql", None, growth=20) >= 8
