"""Backups, and the move to PostgreSQL."""

import random
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tables.common.platforms import WINDOWS
from tests.support.remote import Remote

ODD_NAME = "my backup #1 é.db" if WINDOWS else "my backup?.db"


def passes(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def played(new_site):
    """A running site, and Ann in mid-hand in her second round there."""
    site = new_site(stacked=True).start()
    site.stack("T T 9 8  TH 9D 6S 4H 5S 5D")
    return site, Remote(site).sign_up("Ann").open().play("10 stand 20")


def plays_on(site, table):
    ann = Remote(site).log_in("ann").look(table)
    assert ann.cards == "9D XX TH 6S"
    assert ann.play("hit stand").number("chips") == 1030
    Remote(site).sign_up("Bob").open().play("10")
    assert "clean" in passes(site.run("audit"))


def test_a_backup_taken_during_play_restores_whole(played, new_site):
    (site, ann), fresh, done = played, new_site(), threading.Event()

    def keep_playing():
        cy, rng = Remote(site).sign_up("Cy").open(), random.Random(1)
        while not done.is_set():
            cy.play(move) if (move := cy.next_move(rng)) else cy.open()

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(keep_playing)
        results = site.run("backup", file := fresh.folder / ODD_NAME), site.run("audit")
        done.set()
    playing.result()
    assert all(map(passes, results))
    assert WINDOWS or stat.S_IMODE(file.stat().st_mode) == 0o600
    passes(fresh.run("restore", file))
    plays_on(fresh.start(), ann.table)
    # A guest has nothing but their login, which is signed with the site's key.
    returning = Remote(fresh)
    returning.cookies |= ann.cookies
    assert returning.request(ann.table) == 200


def test_an_audit_on_several_cores_finds_the_same(played):
    site, _ = played
    site.stop()
    with closing(sqlite3.connect(site.database)) as database, database:
        database.execute("UPDATE tables_result SET net = 12")
    script = (
        "import os; from tables.hosting.audit import running; "
        "os.cpu_count, running.PROCESS_WORK = lambda: 2, 1; "
        "print(*running.Audit().faults(), os.times().children_user > 0.2)"
    )
    found = passes(site.run("shell", "--no-imports", "-c", script))
    assert found.startswith("Table 1: round 1 has net 12, but its records give 10.")
    assert WINDOWS or found.endswith("True\n")  # Windows does not time children.


def test_a_restore_says_that_replaced_cards_are_back(played, new_site):
    site, _ = played
    passes(site.run("backup", file := site.folder / "one.db"))
    assert "card" not in passes(new_site().run("restore", file)).replace(str(file), "")
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(
            "INSERT INTO tables_logincard (player_id, digest, issued_at) "
            "SELECT id, 'a', date_joined FROM tables_player"
        )
    assert "replace again any card" in passes(new_site().run("restore", file))


def test_nothing_is_overwritten_silently(played):
    site, _ = played
    passes(site.run("backup", "one.db"))
    assert "already exists" in site.run("backup", "one.db").stderr
    Remote(site).sign_up("Later")
    assert "already using" in site.run("restore", "one.db", "--replace").stderr
    site.stop()
    assert "Add --replace" in site.run("restore", "one.db").stderr
    key = site.database.with_name("secret_key")
    backed_up = key.read_text()
    key.write_text(later := backed_up[::-1])
    passes(site.run("restore", "one.db", "--replace"))
    [kept] = site.database.parent.glob("replaced-*.sqlite3")
    assert (key.read_text(), kept.with_suffix(".key").read_text()) == (backed_up, later)
    assert WINDOWS or stat.S_IMODE(key.stat().st_mode) == 0o600
    for file, players in ((kept, 2), (site.database, 1)):
        with closing(sqlite3.connect(file)) as database:
            assert database.execute("SELECT count(*) FROM tables_player").fetchone() == (players,)


@pytest.mark.slow
def test_the_move_to_postgresql_keeps_logins_and_hands_in_play(played, new_site, postgres):
    (site, ann), url = played, postgres.new_database()
    ann.request("/coach/")
    assert "already using" in site.run("move_to_postgres", DATABASE_URL=url).stderr
    site.stop()
    assert "Set DATABASE_URL" in site.run("move_to_postgres").stderr
    site.env["DATABASE_URL"] = url
    assert "The audit is clean: 1 table" in passes(site.run("move_to_postgres"))
    assert "already holds" in site.run("move_to_postgres").stderr
    assert "pg_dump" in site.run("backup", "file").stderr
    site.start()
    ann.hang_up()
    assert ann.look().cards == "9D XX TH 6S"
    plays_on(site, ann.table)


@pytest.mark.slow
def test_dumpdata_and_loaddata_move_a_site_too(played, new_site, postgres):
    (site, ann), moved = played, new_site(DATABASE_URL=postgres.new_database())
    site.stop()
    file = site.folder / "site.jsonl"
    options = "auth.group tables --natural-foreign --format=jsonl -o"
    passes(site.run("dumpdata", *options.split(), file))
    passes(moved.run("migrate"))
    passes(moved.run("loaddata", file))
    plays_on(moved.start(), ann.table)
