"""Tables, contests, grading and the lab, with streams open, while servers and PostgreSQL die."""

import random
import signal
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

from benchmarks.fault_clients import Client, stored_moves
from benchmarks.fault_room import Room
from benchmarks.measure import scratch_site
from tests.support.cases import ROOT
from tests.support.postgres import Postgres
from tests.support.remote import Remote
from tests.support.server import Site, eventually

CLIENTS, SHARED_SEATS = 8, 4
KILLS = 100
"""In each storm, which has a new site, since players who move at random go broke."""


def run(quick: bool = False) -> None:
    """Print what survived on each database. Raises `AssertionError` if anything did not."""
    storms, kills = (1, 3) if quick else (5, KILLS)
    # Nothing here is timed, so the two databases take their storms side by side.
    with Postgres() as postgres, ThreadPoolExecutor(1) as beside:
        for _ in range(storms):
            theirs = beside.submit(on_postgresql, kills, postgres)
            print("SQLite:", on_sqlite(kills), flush=True)
            print("The upgrade:", upgrades(1 if quick else 2), flush=True)
            print("Two servers on PostgreSQL:", theirs.result(), flush=True)


def on_sqlite(kills: int) -> str:
    with scratch_site() as site:
        return storm([site], kills)


def on_postgresql(kills: int, postgres: Postgres) -> str:
    env = {"DATABASE_URL": postgres.new_database(), "BLACKJACK_SECRET_KEY": "0123456789" * 5}
    with scratch_site(**env) as one, scratch_site(**env) as other:
        return storm([one, other], kills, postgres)


def upgrades(times: int) -> str:
    """Upgrade the first release's data `times` times, killing each try a little later."""
    kills = 0
    for _ in range(times):
        with scratch_site(blank=True) as site:
            site.database.parent.mkdir()
            with closing(sqlite3.connect(site.database)) as database:
                database.executescript((ROOT / "fixtures/dumps/1.0.sql").read_text())
            for tries in count(1):
                try:
                    site.run(
                        "migrate", timeout=0.4 + tries * random.uniform(0.05, 0.15)
                    ).check_returncode()
                    break
                except subprocess.TimeoutExpired:  # It has been sent SIGKILL.
                    kills += 1
            audit = site.run("audit")
            assert audit.returncode == 0, audit.stdout
    return f"{times} finished after {kills} kills. {audit.stdout.strip()}"


def storm(sites: list[Site], kills: int, postgres: Postgres | None = None) -> str:
    """Kill a server `kills` times under load, and check the database against what was answered."""
    for site in sites:
        site.start()
    clients, room = seat_clients(sites), Room(sites)
    rng, done, crashes = random.Random(), threading.Event(), 0
    over = threading.Event()
    for client in clients:
        threading.Thread(target=client.follow, args=[over], daemon=True).start()
    with ThreadPoolExecutor(CLIENTS + 1) as pool:
        holding = pool.submit(room.carry_on, done)
        playing = [pool.submit(client.play, done) for client in clients]
        try:
            for kill in range(kills):
                if kill % 5:  # The others may catch a server that has only just started.
                    wait_for_a_move(clients)
                time.sleep(rng.uniform(0, 1))
                if postgres and kill % 10 == 1:
                    postgres.crash()
                    postgres.start()
                    crashes += 1
                victim = rng.choice(sites)
                victim.stop(signal.SIGKILL)
                victim.start()
        finally:
            done.set()
    try:
        holding.result()
        for client, played in zip(clients, playing, strict=True):
            played.result()
            eventually(client.shows_the_true_table)
    finally:
        over.set()

    stored, clients = stored_moves(sites[0]), clients + room.clients
    for client in clients:
        client.check(stored)
    audit = sites[0].run("audit")
    assert audit.returncode == 0, audit.stdout
    answered = sum(len(client.played) for client in clients)
    unanswered = sum(map(len, stored.values())) - answered
    return (
        f"{kills} kills and {crashes} database crashes. All {answered:,} answered moves are stored "
        f"once, as are {unanswered:,} whose answers were cut off. "
        f"All {CLIENTS} pages ended on the true table. {room.check()} "
        f"{audit.stdout.strip()}"
    )


def wait_for_a_move(clients: list[Client]) -> None:
    """Return once one more move of `clients` has been answered."""
    before = sum(len(client.played) for client in clients)
    eventually(lambda: sum(len(client.played) for client in clients) > before, 120)


def seat_clients(sites: list[Site]) -> list[Client]:
    """Return clients of which half play alone, and half at shared tables."""
    clients = []
    for number in range(CLIENTS):
        remote, shared = Remote(sites[0]).sign_up(f"client{number}"), number < CLIENTS / 2
        seat = number % SHARED_SEATS + 1 if shared else 1
        if seat == 1:
            options = {"game": "house", "split": "on"} if number % 3 else {}
            remote.open(seats=SHARED_SEATS if shared else 1, turn_seconds=120, **options)
        else:
            remote.look(clients[-1].remote.table).play("join")
        clients.append(Client(remote, seat, sites))
    return clients
