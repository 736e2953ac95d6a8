"""What the upgrade does with the misses that version 1.0's drill stored."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.cases import ROOT

SLIPS = """
    INSERT INTO tables_slip (career_id, chart, "row", upcard, at_table, to_drill) VALUES
    (1, 'house 6 split', 'Pair 8', 1, 0, 2), (1, 'house 6 split', 'Hard 16', 10, 1, 0),
    (5, 'casino 4', 'Hard 12', 2, 0, 1)"""
NEXT_DRILL = """
from random import Random
from gameplay import Rules
from tables.learn import drills
from tables.learn.exercises.base import DrillSetup
from tables.learn.exercises.strategy import Strategy

setup = DrillSetup(Rules.named("house", decks=6, split=True), choices={"length": "1"})
exercise = Strategy(Player.objects.get(pk=1), setup)
drill = drills.begin(exercise, drills.choose(exercise, Random()), "")
drills.answer(drill, exercise, 0, "split")
print(drill.questions[0]["fact"], *Memory.objects.values_list("state", "step"))
"""


@pytest.mark.slow
def test_a_miss_not_yet_made_good_comes_first_in_the_next_drill(new_site):
    site = new_site()
    site.database.parent.mkdir()
    with closing(sqlite3.connect(site.database)) as database:
        database.executescript((ROOT / "fixtures/dumps/1.0.sql").read_text() + SLIPS)
    assert site.run("migrate").returncode == 0
    done = site.run("shell", "-v0", "-c", NEXT_DRILL)
    assert done.stdout == "Pair 8 v 1 (1, 1)\n", done.stderr
