"""SQLite keeps no statistics, and may take an index that leads through the whole site's rows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.activity import hold_contest, practise


def plans(visitor, address, table):
    """How each query that reads `table` for the page at `address` is answered."""
    with CaptureQueriesContext(connection) as made:
        assert visitor.get(address).status == 200
    queries = [one["sql"] for one in made if f'"{table}"' in one["sql"]]
    assert queries
    if connection.vendor != "sqlite":
        return ""
    with connection.cursor() as cursor:
        return str([cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall() for sql in queries])


def test_a_place_in_a_tournament_reads_no_other_contests_games(ann, bob):
    contest = hold_contest(ann.player, [ann.player, bob.player], "chips", played=0)
    assert "by_ending" not in plans(ann, contest.tables.get().url, "tables_entrant")


@pytest.mark.parametrize("address", ["/learn/chart/", "/learn/strategy/"])
def test_a_learners_last_drill_is_found_among_their_own(ann, address):
    practise(ann.player)
    assert "(attempt_id=?)" not in plans(ann, address, "tables_drill")


def test_the_lobby_does_not_go_through_all_of_a_players_games(ann):
    ann.open("T T 9 8").play("10 stand leave leave")
    found = plans(ann, "/", "tables_sitting")
    if connection.vendor == "sqlite":
        assert "open_games (career_id=? AND ended_at=?)" in found
        assert "stays (career_id=? AND table_id=?)" in found


def test_a_pupil_of_the_guide_is_known_without_going_through_their_games(ann):
    ann.open("T T 9 8").play("10 stand leave leave")
    found = plans(ann, "/coach/options/", "tables_table")
    assert "INDEX guided" in found or connection.vendor != "sqlite"
