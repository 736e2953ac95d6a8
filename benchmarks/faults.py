"""Pages that repeat and race their moves, with streams open, while servers and PostgreSQL die."""

import json
import random
import signal
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from copy import copy
from http.client import HTTPException

from benchmarks.measure import scratch_site
from gameplay.log import Bet, Decided, read_log
from tests.support.postgres import Postgres
from tests.support.remote import Page, Remote
from tests.support.server import Site, eventually

CLIENTS, SHARED_SEATS = 32, 4


def run(quick: bool = False) -> None:
    """Print what survived on each database. Raises `AssertionError` if anything did not."""
    kills = 5 if quick else 100
    print("SQLite:", on_sqlite(kills), flush=True)
    with Postgres() as postgres:
        print("Two servers on PostgreSQL:", on_postgresql(kills, postgres))


def on_sqlite(kills: int) -> str:
    with scratch_site() as site:
        return storm([site], kills)


def on_postgresql(kills: int, postgres: Postgres) -> str:
    env = {"DATABASE_URL": postgres.new_database(), "BLACKJACK_SECRET_KEY": "0123456789" * 5}
    with scratch_site(**env) as one, scratch_site(**env) as other:
        return storm([one, other], kills, postgres)


class Client:
    """One seat. It sends every form from two tabs at once, and notes what it is told."""

    def __init__(self, remote: Remote, seat: int, sites: list[Site]) -> None:
        self.remote, self.seat, self.sites = remote, seat, sites
        self.tabs = [copy(remote), copy(remote)]
        for tab in self.tabs:
            tab.connections = {}
        self.rng = random.Random(f"{remote.table}{seat}")
        self.first_step = int(remote.form("")["step"])
        self.sent: dict[int, set[str]] = defaultdict(set)
        self.played: list[tuple[int, str]] = []
        self.pushed = Page()

    def follow(self, over: threading.Event) -> None:
        """Keep a stream open to any one server, as a page would, and show what it sends."""
        while not over.wait(0.2):
            with (
                suppress(OSError, HTTPException),
                closing(self.remote.follow(site=random.choice(self.sites))) as stream,
            ):
                while stream.reply.status == 200 and stream.next():
                    self.pushed.page = stream.page

    def shows_the_true_table(self) -> bool:
        """Return whether the last that was pushed is what a fresh look brings."""
        pages = [self.pushed, self.remote]
        if not (self.pushed.page and self.ask(self.remote, None)):
            return False
        return (
            len({(page.data("version"), page.cards, page.number("chips")) for page in pages}) == 1
        )

    def play(self, done: threading.Event) -> None:
        with ThreadPoolExecutor(2) as pool:
            while not done.is_set():
                moves = []
                if self.ask(self.remote, None):
                    moves = [self.remote.next_move(self.rng) for _ in self.tabs]
                if any(moves):
                    # The least that may be bet, so that nobody goes broke.
                    bet = max(self.remote.number("stake"), 2)
                    forms = [self.remote.form(move, bet=bet) for move in moves]
                    list(pool.map(self.submit, self.tabs, forms))
                else:
                    time.sleep(0.1)

    def submit(self, tab: Remote, form: dict[str, str]) -> None:
        step = int(form["step"]) - self.first_step
        self.sent[step].add(form["action"])
        for _ in range(self.rng.choice([1, 2])):
            if self.ask(tab, form) and "toast" not in tab.page:
                self.played.append((step, form["action"]))

    def ask(self, tab: Remote, form: dict[str, str] | None) -> bool:
        """Return whether any one server answered. It may be down or say "try again", no worse."""
        with suppress(OSError, HTTPException):
            status = tab.request(tab.table, form, htmx=True, site=self.rng.choice(self.sites))
            assert status in (200, 503), tab.page
            return status == 200
        return False


def storm(sites: list[Site], kills: int, postgres: Postgres | None = None) -> str:
    """Kill a server `kills` times under load, and check the database against what was answered."""
    for site in sites:
        site.start()
    clients = seat_clients(sites)
    rng, done, crashes = random.Random(kills), threading.Event(), 0
    over = threading.Event()
    for client in clients:
        threading.Thread(target=client.follow, args=[over], daemon=True).start()
    with ThreadPoolExecutor(CLIENTS) as pool:
        playing = [pool.submit(client.play, done) for client in clients]
        try:
            for kill in range(kills):
                time.sleep(rng.uniform(0.5, 1.5))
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
        for client, played in zip(clients, playing, strict=True):
            played.result()
            eventually(client.shows_the_true_table)
    finally:
        over.set()

    stored = stored_moves(sites[0])
    for client in clients:
        moves = stored[client.remote.table, client.seat]
        steps = [step for step, _ in client.played]
        assert steps, "a client never got to play"
        assert len(set(steps)) == len(steps), "a form was played twice"
        assert all(moves[step : step + 1] == [move] for step, move in client.played), "one is lost"
        assert all(move in client.sent[step] for step, move in enumerate(moves)), "one is extra"
    audit = sites[0].run("audit")
    assert audit.returncode == 0, audit.stdout
    answered = sum(len(client.played) for client in clients)
    unanswered = sum(map(len, stored.values())) - answered
    return (
        f"{kills} kills and {crashes} database crashes. All {answered:,} answered moves are stored "
        f"once, as are {unanswered:,} whose answers were cut off. "
        f"All {CLIENTS} pages ended on the true table. {audit.stdout.strip()}"
    )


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


def stored_moves(site: Site) -> dict[tuple[str, int], list[str]]:
    """Return each seat's moves in order, from the finished rounds and the tables as they stand."""
    rows = json.loads(site.run("dumpdata", "tables.table", "tables.round").stdout)
    logs = defaultdict(list)
    for row in rows:
        if row["model"] == "tables.round":
            logs[row["fields"]["table"]].append(row["fields"]["log"])
    moves = defaultdict(list)
    for table in (row for row in rows if row["model"] == "tables.table"):
        game = json.loads(table["fields"]["state"])["engine"]
        log = read_log(" ".join(logs[table["pk"]] + [game["log"]] * (game["turn"] is not None)))
        log += [Bet(seat, stake) for seat, _, stake, ready, *_ in game["seats"] if ready]
        for event in log:
            if isinstance(event, Bet | Decided):
                move = "deal" if isinstance(event, Bet) else event.action.value
                moves[f"/tables/{table['fields']['token']}/", event.seat].append(move)
    return moves
