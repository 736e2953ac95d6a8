"""Tables, contests, a class and the lab, with streams open, while servers die or freeze."""

import os
import random
import signal
import threading
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor

from tests.support.postgres import Postgres
from tests.support.remote import Remote
from tests.support.server import Site, eventually, scratch_site
from tests.support.storms.classroom import Classroom
from tests.support.storms.clients import Client
from tests.support.storms.room import Room
from tests.support.storms.stored import Stored

CLIENTS, SHARED_SEATS = 4, 3
FREEZES = (5, 17, 5)
"""Seconds, in turn. Each is missed by the pulse, and PostgreSQL gives up on the longest."""
MOST_MOVES = 10
"""The most that are waited for between faults. Counting them suits a machine of any speed."""
LAB_KILLS = 25
"""The lab simulates through the last so many, since its own process is slow to start."""
CACHED = {"PYTHONDONTWRITEBYTECODE": "", "DJANGO_SETTINGS_MODULE": "tests.support.storms.settings"}
"""Starting servers is most of a storm's work."""


def on_sqlite(kills: int, freezes: int = 0) -> Counter[str]:
    with scratch_site(**CACHED) as site:
        return Storm([site]).blow(kills, freezes)


def on_postgresql(postgres: Postgres, kills: int, freezes: int = 0) -> Counter[str]:
    env = {"DATABASE_URL": postgres.new_database(), "BLACKJACK_SECRET_KEY": "0123456789" * 5}
    env |= CACHED
    with scratch_site(**env) as one, scratch_site(**env) as other:
        return Storm([one, other], postgres).blow(kills, freezes)


class Storm:
    def __init__(self, sites: list[Site], postgres: Postgres | None = None) -> None:
        self.sites, self.postgres = sites, postgres
        start(sites)
        self.clients, self.classroom = seat_clients(sites), Classroom(sites)
        self.rooms = [Room(sites), self.classroom]
        self.playing: list[Future] = []
        self.figures: Counter[str] = Counter()

    def blow(self, kills: int, freezes: int) -> Counter[str]:
        """Return the storm's figures. Raises `AssertionError` if anything did not survive it."""
        done, over = threading.Event(), threading.Event()
        for client in self.clients:
            threading.Thread(target=client.follow, args=[over], daemon=True).start()
        try:
            with ThreadPoolExecutor(CLIENTS + len(self.rooms)) as pool:
                self.playing += [pool.submit(room.carry_on, done) for room in self.rooms]
                self.playing += [pool.submit(client.play, done) for client in self.clients]
                try:
                    while (killed := self.figures["kills"]) < kills:
                        self.rooms[0].uses_the_lab = kills - killed <= LAB_KILLS
                        self.kill(kills - killed)
                        while self.figures["freezes"] < freezes * self.figures["kills"] // kills:
                            self.freeze()
                finally:
                    done.set()
            for played in self.playing:
                played.result()
            for client in self.clients:
                eventually(client.shows_the_true_table)
        except AssertionError as error:  # The servers' logs are about to be removed.
            for site in self.sites:
                error.add_note(site.log.read_text()[-5000:])
            raise
        finally:
            over.set()
        self.check()
        return self.figures

    def kill(self, most: int) -> None:
        """Kill each server in turn, so that one carries on without the other, and start them."""
        victims = random.sample(self.sites, min(len(self.sites), most))
        for site in victims:
            self.let_them_play()
            if self.postgres and self.figures["kills"] % 10 == 1:
                self.postgres.crash()
                self.postgres.start()
                self.figures["database crashes"] += 1
            site.kill()
            self.figures.update(["kills", *{f"kills in {room.doing}" for room in self.rooms}])
        start(victims)
        if self.figures["kills"] % 50 == 0:
            print(f"A storm has reached {self.figures['kills']} kills.", flush=True)

    def freeze(self) -> None:
        """Stop every server, or else one, which may be holding locks that the other wants."""
        self.let_them_play()
        frozen = random.sample(self.sites, random.randint(1, len(self.sites)))
        try:
            for site in frozen:
                os.killpg(site.process.pid, signal.SIGSTOP)
            time.sleep(FREEZES[self.figures["freezes"] % len(FREEZES)])
        finally:
            for site in frozen:
                os.killpg(site.process.pid, signal.SIGCONT)
        self.figures["freezes"] += 1

    def let_them_play(self) -> None:
        """Wait for some moves to be answered, or for none, which catches a server at its start."""

        def answered() -> int:
            for played in self.playing:
                if played.done():
                    played.result()  # A failure ends the storm now.
            return sum(len(client.played) for client in self.clients)

        enough = answered() + random.randint(0, MOST_MOVES)
        eventually(lambda: answered() >= enough, 300)
        time.sleep(random.uniform(0, 0.05))

    def check(self) -> None:
        """Compare the database with what was answered, and add up the figures."""
        # Nobody is looking at a career now, so the loop has to finish its totals unasked.
        stored = eventually(lambda: (now := Stored(self.sites[0])).is_posted() and now, 120)
        moves = stored.moves()
        clients = self.clients + [client for room in self.rooms for client in room.clients]
        for checked in self.rooms:
            checked.check()
        for client in clients:
            client.check(moves)
        held = {contest for room in self.rooms for contest in room.results}
        finals = {contest: final for room in self.rooms for contest, final in room.finals.items()}
        stored.check_contests(held, finals)
        stored.check_answers(self.classroom.answers)
        stored.check_totals()
        stored.check_lab()
        audit = self.sites[0].run("audit")
        assert audit.returncode == 0, audit.stdout
        answered = sum(len(client.played) for client in clients)
        self.figures += {
            "answered moves": answered,
            "moves stored with their answer cut off": sum(map(len, moves.values())) - answered,
            "answers to exercises": len(self.classroom.answers),
            "marks": len(self.classroom.marks),
            "contests": len(held),
            "finals": len(finals),
            "rounds in careers' totals": stored.total("career", "rounds"),
            "batches in the lab": stored.total("labrun", "batches"),
        }


def start(sites: list[Site]) -> None:
    with ThreadPoolExecutor(len(sites)) as pool:
        list(pool.map(Site.start, sites))


def seat_clients(sites: list[Site]) -> list[Client]:
    """Return clients of which the first few share a table, and the rest play alone."""
    clients = []
    for number in range(CLIENTS):
        remote, shared = Remote(sites[0]).sign_up(f"client{number}"), number < SHARED_SEATS
        seat = number + 1 if shared else 1
        if seat == 1:
            options = {"game": "house", "split": "on"} if shared else {}
            remote.open(seats=SHARED_SEATS if shared else 1, turn_seconds=120, **options)
        else:
            remote.look(clients[-1].remote.table).play("join")
        clients.append(Client(remote, seat, sites))
    return clients
