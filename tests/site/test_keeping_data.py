"""Backups, the move to PostgreSQL, and data stored by each release."""

import random
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.cases import ROOT
from tests.support.remote import Remote
from tests.support.server import PASSWORD

DUMPS = sorted((ROOT / "fixtures/dumps").glob("*.sql"))
SET_PASSWORDS = f"for p in Player.objects.all(): p.set_password({PASSWORD!r}); p.save()"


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
    ann = Remote(site.start()).log_in("ann").look(table)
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
        results = site.run("backup", file := fresh.folder / "my backup?.db"), site.run("audit")
        done.set()
    playing.result()
    assert all(map(passes, results))
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    passes(fresh.run("restore", file))
    plays_on(fresh, ann.table)


def test_nothing_is_overwritten_silently(played):
    site, _ = played
    passes(site.run("backup", "one.db"))
    assert "already exists" in site.run("backup", "one.db").stderr
    Remote(site).sign_up("Later")
    assert "already using" in site.run("restore", "one.db", "--replace").stderr
    site.stop()
    assert "Add --replace" in site.run("restore", "one.db").stderr
    passes(site.run("restore", "one.db", "--replace"))
    [kept] = site.database.parent.glob("replaced-*.sqlite3")
    for file, players in ((kept, 2), (site.database, 1)):
        with closing(sqlite3.connect(file)) as database:
            assert database.execute("SELECT count(*) FROM tables_player").fetchone() == (players,)


def test_restore_checks_the_file(played, new_site):
    fresh = new_site()
    passes(played[0].run("backup", good := fresh.folder / "good.db"))
    whole = good.read_bytes()
    with closing(sqlite3.connect(good)) as newer, newer:
        newer.execute(
            "INSERT INTO django_migrations VALUES (999, 'tables', '9999_x', '2999-01-01')"
        )
    files = {
        b"": "not a sound backup",
        b"not a database" * 100: "not a sound backup",
        whole[: len(whole) // 2]: "not a sound backup",
        good.read_bytes(): "newer version",
    }
    for content, cause in files.items():
        (fresh.folder / "bad.db").write_bytes(content)
        assert cause in fresh.run("restore", "bad.db").stderr
    assert fresh.database.stat().st_size == 0


def test_the_documented_move_from_sqlite_to_postgresql(played, new_site, postgres):
    (site, ann), moved = played, new_site(DATABASE_URL=postgres.new_database())
    ann.request("/coach/")
    site.stop()
    file = site.folder / "site.jsonl"
    passes(
        site.run(
            "dumpdata", "auth.group", "tables", "--natural-foreign", "--format=jsonl", "-o", file
        )
    )
    passes(moved.run("migrate"))
    passes(moved.run("loaddata", file))
    assert passes(moved.run("audit")) == passes(site.run("audit"))
    plays_on(moved, ann.table)
    assert "pg_dump" in moved.run("backup", "file").stderr


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.name)
def test_each_releases_data_migrates_and_plays_on(new_site, dump):
    site = new_site()
    site.database.parent.mkdir()
    with closing(sqlite3.connect(site.database)) as database:
        database.executescript(dump.read_text())
        # A shared table would otherwise have been idle since the dump was made.
        database.executescript("UPDATE tables_table SET active_at = datetime('now')")
        seated = database.execute(
            "SELECT username, token, chips FROM tables_game"
            " JOIN tables_table t ON t.id = table_id"
            " JOIN tables_career c ON c.id = career_id JOIN tables_player p ON p.id = player_id"
            " WHERE ended_at IS NULL AND stake > 0 ORDER BY t.id, seat"
        ).fetchall()
    passes(site.run("migrate"))
    passes(site.run("shell", "-c", SET_PASSWORDS))
    before = passes(site.run("audit"))
    site.start()
    assert len(seated) >= 4
    players = [Remote(site).log_in(name).look(f"/tables/{token}/") for name, token, _ in seated]
    assert [player.number("chips") for player in players] == [chips for *_, chips in seated]
    for player in players:
        while player.look().data("phase") == "decide":
            player.play("stand")
        assert {player.request(page) for page in ("/history/1/", "/coach/", "/statistics/")} == {
            200
        }
    assert passes(site.run("audit")) != before
