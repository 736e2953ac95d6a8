"""Contests, their finals and lab runs that go on through a storm."""

import csv
import random
import re
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from itertools import count, cycle

from tests.support.remote import Remote
from tests.support.server import Site, eventually
from tests.support.storms.clients import TRY_AGAIN, Client, another_tab

ENTRANTS = 3
OWN_SEAT = re.compile(r'class="own[^"]*">\s*<span class="seat">(\d)')
PATIENCE = 600
"""Seconds. On a busy machine, a server may be killed many times before it answers."""
LIVE = {"rounds": 5, "minutes": 30, "turn_seconds": 120}


class Room:
    """A host and some entrants, who hold one contest after another and keep the lab busy."""

    def __init__(self, sites: list[Site], name: str = "room") -> None:
        self.sites, self.numbers = sites, count()
        self.host = Remote(sites[0]).sign_up(name)
        names = (f"{name}{number}" for number in range(ENTRANTS))
        self.entrants = {name: Remote(sites[0]).sign_up(name) for name in names}
        self.clients: list[Client] = []
        self.results: dict[str, list[dict[str, str]]] = {}
        """The first ranking that each contest gave, by its address."""
        self.finals: dict[str, str] = {}
        """The address of each final, by that of its contest."""
        self.doing, self.uses_the_lab = "Skill", False

    def programme(self) -> list[Callable[[], object]]:
        return [self.hold_skill, self.hold_tournament]

    def carry_on(self, done: threading.Event) -> None:
        """Go through the programme, and then round it until `done`."""
        programme = self.programme()
        for held, event in enumerate(cycle(programme), 1):
            event()
            if done.is_set() and held >= len(programme):
                return

    def hold_skill(self) -> None:
        self.doing = "Skill"
        self.hold(self.open(format="skill", **LIVE), list(self.entrants.values()))

    def hold_tournament(self) -> None:
        self.doing = "Chips"
        contest = self.open(format="chips", betting=random.choice(["sealed", "in_turn"]), **LIVE)
        self.hold(contest, list(self.entrants.values()))
        self.doing = "final"
        final = self.finals[contest] = self.twice(self.host, contest, action="final", top=2)
        through = {row["name"] for row in self.results[contest] if int(row["rank"]) <= 2}
        self.hold(final, [self.entrants[name] for name in sorted(through)])
        assert {row["name"] for row in self.results[final]} == through

    def open(self, **form: object) -> str:
        return self.twice(self.host, "/contests/new/", once=next(self.numbers), **form)

    def hold(self, contest: str, entrants: list[Remote]) -> None:
        self.each(entrants, lambda entrant: self.twice(entrant, contest, action="join"))
        if self.uses_the_lab:
            self.insist(self.host, 200, "/lab/?game=house&split=on&decks=1")
        self.twice(self.host, contest, action="start")
        self.play(contest, entrants)
        self.results[contest] = self.download(f"{contest}results.csv")
        assert len(self.results[contest]) == len(entrants)

    def play(self, contest: str, entrants: list[Remote]) -> None:
        """Have `entrants` play `contest` to its end."""

        def sit(entrant: Remote) -> Client:
            entrant.table = self.insist(entrant, 302, contest).reply.headers["Location"]
            page = another_tab(self.insist(entrant, 200, entrant.table))
            seat = OWN_SEAT.search(page.page)
            return Client(page, int(seat[1]) if seat else 1, self.sites)

        def play(client: Client) -> None:
            client.play(threading.Event())
            self.insist(client.remote, 200, "/statistics/")  # It posts totals, as the loop does.
            for tab in (client.remote, *client.tabs):
                tab.hang_up()

        clients = self.each(entrants, sit)
        self.each(clients, play)
        self.clients += clients

    def each(self, people: list, act: Callable) -> list:
        """Return what comes of each of `people` doing `act`, all at once."""
        with ThreadPoolExecutor(len(people)) as pool:
            return list(pool.map(act, people))

    def twice(self, who: Remote, path: str, **form: object) -> str:
        """Send `form` from two tabs at once, and return the one address that both are led to."""
        tabs = [another_tab(who), another_tab(who)]
        self.each(tabs, lambda tab: self.insist(tab, 302, path, form).hang_up())
        onward = {tab.reply.headers["Location"] for tab in tabs}
        assert len(onward) == 1, f"a repeated form acted twice: {form}"
        return onward.pop()

    def download(self, path: str) -> list[dict[str, str]]:
        page = self.insist(self.host, 200, path).page
        return list(csv.DictReader(page.removeprefix("\ufeff").splitlines()))

    def insist(self, who: Remote, status: int, path: str, form: dict | None = None) -> Remote:
        """Repeat a request to any one server until it answers with `status`."""

        def answered() -> bool:
            with suppress(OSError, HTTPException):
                got = who.request(path, form, site=random.choice(self.sites))
                assert got in (status, 200, 409, *TRY_AGAIN), (got, path, who.page)
                return got == status
            return False

        eventually(answered, PATIENCE)
        return who

    def check(self) -> None:
        """Raise `AssertionError` unless each contest still gives the result that it first gave."""
        for contest, first in self.results.items():
            assert self.download(f"{contest}results.csv") == first, "a result has changed"
