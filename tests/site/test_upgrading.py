"""The data stored by each release opens whole, hands in play included."""

import json
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.site.test_keeping_data import passes
from tests.support.cases import ROOT
from tests.support.remote import Remote
from tests.support.server import PASSWORD

DUMPS = sorted((ROOT / "fixtures/dumps").glob("*.sql"))
each_release = pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.name)

WAKE = f"""
import json
from django.utils import timezone
from tables.models import Player, Sitting, Table

Table.objects.update(active_at=timezone.now())  # Or it would have been idle since its release.
for player in Player.objects.filter(is_guest=False):
    player.set_password({PASSWORD!r})
    player.save()
playing = Sitting.objects.filter(stake__gt=0, table__contest=None, career__player__is_guest=False)
print(json.dumps(list(playing.order_by("pk").values_list(
    "pk", "career__player__username", "table__token"))))
"""
# Each try stops just as a step is to be noted as done: the worst moment for a kill.
STOP_AT_EACH_STEP = """
from django.core.management import call_command
from django.db import connection

stopped = []
def stop_once(run, sql, params, *more):
    if sql.startswith('INSERT INTO "django_migrations"') and params[1] not in stopped:
        stopped.append(params[1])
        raise KeyboardInterrupt
    return run(sql, params, *more)

while True:
    try:
        with connection.execute_wrapper(stop_once):
            call_command("migrate", verbosity=0)
        break
    except KeyboardInterrupt:
        connection.close()
print(len(stopped))
"""


def load(dump, file=":memory:"):
    database = sqlite3.connect(file)
    database.executescript(dump.read_text())
    return closing(database)


def load_into_postgresql(dump, site):
    """Makes the site's database as that release would have, with the dump's rows in it."""
    with load(dump) as old:
        latest = old.execute("SELECT app, max(name) FROM django_migrations GROUP BY app").fetchall()
        migrate = f"for a in {latest}: call_command('migrate', *a, verbosity=0)"
        passes(shell(site, f"from django.core.management import call_command\n{migrate}"))
        names = old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        tables = {name for (name,) in names} - {"sqlite_sequence"}
        with psycopg.connect(site.env["DATABASE_URL"]) as new, new.cursor() as cursor:
            cursor.execute(f"SET TIME ZONE UTC; TRUNCATE {', '.join(tables)}")
            for table in tables:
                rows = old.execute(f"SELECT * FROM {table}")
                columns = ", ".join(f'"{column[0]}"' for column in rows.description)
                with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
            for table, last in old.execute("SELECT * FROM sqlite_sequence WHERE seq > 0"):
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])


def shell(site, script):
    return site.run("shell", "--no-imports", "-c", script)


def plays_on(site, dump):
    with load(dump) as old:
        [(sittings,)] = old.execute(
            "SELECT name FROM sqlite_master WHERE name IN ('tables_game', 'tables_sitting')"
        )
        chips = dict(old.execute(f"SELECT id, chips FROM {sittings}"))
    seated = json.loads(passes(shell(site, WAKE)))
    assert len(seated) >= 4
    before = passes(site.run("audit"))
    assert "clean" in before
    site.start()
    players = [Remote(site).log_in(name).look(f"/tables/{token}/") for _, name, token in seated]
    assert [player.number("chips") for player in players] == [chips[key] for key, *_ in seated]
    for player in players:
        while player.look().data("phase") == "decide":
            player.play("stand")
        for page in ("/", "/history/1/", "/coach/", "/statistics/", "/learn/"):
            assert player.request(page) == 200
    Remote(site).sign_up("newcomer").open().play("10")
    assert passes(site.run("audit", "--regrade")) != before


@each_release
def test_a_releases_backup_restores_and_plays_on(new_site, dump):
    site = new_site()
    with load(dump, site.folder / "old.db"):
        pass
    passes(site.run("restore", "old.db"))
    plays_on(site, dump)


@pytest.mark.slow
@each_release
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_an_upgrade_stopped_at_any_step_finishes_and_plays_on(new_site, request, database, dump):
    if database == "postgresql":
        site = new_site(DATABASE_URL=request.getfixturevalue("postgres").new_database())
        load_into_postgresql(dump, site)
    else:
        site = new_site()
        site.database.parent.mkdir()
        with load(dump, site.database):
            pass
    stops = int(passes(shell(site, STOP_AT_EACH_STEP)))
    assert stops > 5 or dump != DUMPS[0]
    plays_on(site, dump)


@pytest.mark.slow
def test_the_first_releases_backup_moves_to_postgresql(new_site, postgres):
    site = new_site(DATABASE_URL=postgres.new_database())
    with load(DUMPS[0], file := site.folder / "old.db"):
        pass
    before = file.read_bytes()
    assert "clean: 3 tables, 5 games, 4 rounds" in passes(site.run("move_to_postgres", file))
    assert file.read_bytes() == before
