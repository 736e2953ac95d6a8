"""Contests and lab runs that go on through a storm."""

import json
import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from http.client import HTTPException
from itertools import count

from gameplay.lab.simulator import BATCH
from gameplay.lab.tally import RoundTally
from tests.support.remote import Remote
from tests.support.server import Site, eventually
from tests.support.storms.clients import Client

ENTRANTS = 3
OWN_SEAT = re.compile(r'class="own[^"]*">\s*<span class="seat">(\d)')
PATIENCE = 1800
"""Seconds. On a busy machine, a server may be killed many times before it answers."""


class Room:
    """A host and some entrants, who hold one contest after another and keep the lab busy."""

    def __init__(self, sites: list[Site]) -> None:
        self.sites = sites
        self.host, *self.entrants = (
            Remote(sites[0]).sign_up(f"room{n}") for n in range(ENTRANTS + 1)
        )
        self.clients: list[Client] = []
        self.results: dict[str, str] = {}
        """The first ranking that each contest gave, by its address."""

    def carry_on(self, done: threading.Event) -> None:
        """Hold contests of each format in turn. The one under way at `done` is finished."""
        for number in count():
            self.insist(self.host, 200, f"/lab/?game=house&split=on&decks={number // 4 % 8 + 1}")
            self.hold(("skill", "chips")[number % 2], number)
            if done.is_set():
                return

    def hold(self, format: str, number: int) -> None:
        form = {"format": format, "rounds": 5, "minutes": 10, "turn_seconds": 120, "once": number}
        contest = self.insist(self.host, 302, "/contests/new/", form).reply.headers["Location"]
        for entrant in self.entrants:
            self.insist(entrant, 302, contest, {"action": "join"})
        self.insist(self.host, 302, contest, {"action": "start"})
        clients = []
        for entrant in self.entrants:
            entrant.table = self.insist(entrant, 302, contest).reply.headers["Location"]
            page = copy(self.insist(entrant, 200, entrant.table))
            page.connections = {}
            seat = OWN_SEAT.search(page.page)[1] if format == "chips" else 1
            clients.append(Client(page, int(seat), self.sites))
        with ThreadPoolExecutor(ENTRANTS) as pool:
            list(pool.map(lambda client: client.play(threading.Event()), clients))
        for client in clients:
            for tab in (client.remote, *client.tabs):
                tab.hang_up()
        self.clients += clients
        self.results[contest] = self.insist(self.host, 200, f"{contest}results.csv").page

    def insist(self, who: Remote, status: int, path: str, form: dict | None = None) -> Remote:
        """Repeat a request to any one server until it answers with `status`."""

        def answered() -> bool:
            with suppress(OSError, HTTPException):
                got = who.request(path, form, site=random.choice(self.sites))
                assert got in (status, 200, 409, 503), who.page
                return got == status
            return False

        eventually(answered, PATIENCE)
        return who

    def check(self) -> str:
        """Raise `AssertionError` unless each contest has its one result, and each run adds up."""
        for contest, first in self.results.items():
            assert self.insist(self.host, 200, f"{contest}results.csv").page == first
            assert len(first.splitlines()) == ENTRANTS + 1
        rows = json.loads(self.sites[0].run("dumpdata", "tables.labrun", "tables.contest").stdout)
        runs = [row["fields"] for row in rows if row["model"] == "tables.labrun"]
        assert len(rows) - len(runs) == len(self.results), "a repeated form opened two contests"
        assert all(RoundTally.read(run["tally"]).rounds == run["batches"] * BATCH for run in runs)
        simulated = sum(run["batches"] for run in runs) * BATCH
        return (
            f"{len(self.results)} contests each have one result, and the lab's runs add up to "
            f"{simulated:,} rounds."
        )
