"""Servers that share a PostgreSQL."""

import psycopg
import pytest

from tests.support.proxies import pgbouncer
from tests.support.remote import Remote
from tests.support.server import eventually

SECRET = {"BLACKJACK_SECRET_KEY": "0123456789" * 5}


@pytest.mark.slow
def test_notices_pass_through_postgresql_even_after_it_drops_the_listener(new_site, postgres):
    url = postgres.new_database()
    ann = Remote(new_site(DATABASE_URL=url).start()).sign_up("Ann").open(seats=2)
    listener = """SELECT pid FROM pg_stat_activity
        WHERE query = 'LISTEN blackjack' AND datname = current_database() AND pid <> %s"""
    with psycopg.connect(url, autocommit=True) as other:
        [first] = eventually(lambda: other.execute(listener, [0]).fetchone())
        other.execute("SELECT pg_terminate_backend(%s)", [first])
        eventually(lambda: other.execute(listener, [first]).fetchone())
        other.execute("LISTEN blackjack")
        stream = ann.play("10").follow().until(0)
        [notice] = other.notifies(timeout=30, stop_after=1)
        assert notice.payload.endswith(f" table:{ann.table[8:-1]}")
        # Ann's login still holds, so only this notice can end her stream.
        other.execute("SELECT pg_notify('blackjack', 'other player:' || id) FROM tables_player")
        assert stream.next() is None


@pytest.mark.slow
def test_a_held_row_stops_only_its_own_table_and_says_why(new_site, postgres):
    url = postgres.new_database()
    site = new_site(DATABASE_URL=url).start()
    ann, bob = (Remote(site).sign_up(name).open() for name in ("Ann", "Bob"))
    with psycopg.connect(url) as rival:
        rival.execute("SELECT 1 FROM tables_table WHERE token = %s FOR UPDATE", [ann.table[8:-1]])
        assert ann.request(ann.table, ann.form("deal", bet=10), htmx=True) == 503
        assert "locked" in ann.page
        assert bob.play("10").cards
    assert ann.look().play("10").cards


@pytest.mark.slow
def test_two_servers_start_and_push_behind_pgbouncer(new_site, postgres):
    with pgbouncer(postgres.new_database()) as url:
        one, other = (new_site(DATABASE_URL=url, **SECRET).start() for _ in range(2))
        ann = Remote(one).sign_up("Ann").open(seats=2)
        stream = ann.follow(site=other).until(0)
        stream.until(ann.play("10").data("version"))
        assert "ERROR" not in one.log.read_text() + other.log.read_text()


def test_a_transaction_that_a_freeze_has_outlasted_is_an_outage_and_no_fault(new_site, postgres):
    frozen = """
import time
from django.db import DatabaseError, connection, transaction
from tables.common import outages

try:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 50")
        time.sleep(1)
        cursor.execute("SELECT 1")
except DatabaseError as error:
    print(outages.cause(error))
"""
    site = new_site(DATABASE_URL=postgres.new_database())
    assert site.run("shell", "--no-imports", "-c", frozen).stdout == "Cause.ABSENT\n"
