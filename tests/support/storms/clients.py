"""A seat that repeats and races its moves through a storm."""

import random
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from copy import copy
from http.client import HTTPException

from tests.support.remote import Page, Remote
from tests.support.server import Site

TRY_AGAIN = (408, 503)
"""Neither changes anything. A long freeze can fall between a request's head and its body."""


def another_tab(remote: Remote) -> Remote:
    """Return a tab of the same browser: it shares the cookies, and has its own connections."""
    tab = copy(remote)
    tab.connections = {}
    return tab


class Client:
    """One seat. It sends every form from two tabs at once, and notes what it is told."""

    def __init__(self, remote: Remote, seat: int, sites: list[Site]) -> None:
        self.remote, self.seat, self.sites = remote, seat, sites
        self.tabs = [another_tab(remote), another_tab(remote)]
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
        """Move until `done`, or until out of the game."""
        with ThreadPoolExecutor(2) as pool:
            while not done.is_set():
                moves = []
                if self.ask(self.remote, None):
                    if self.remote.data("phase") == "out":
                        return
                    moves = [self.remote.next_move(self.rng) for _ in self.tabs]
                if any(moves):
                    # The least that may be bet, so that nobody goes broke.
                    bet = max(self.remote.number("stake"), 2)
                    forms = [self.remote.form(move, bet=bet) for move in moves]
                    list(pool.map(self.submit, self.tabs, forms))
                else:
                    time.sleep(0.3)  # Looking costs the server as much as a move does.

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
            assert status in (200, *TRY_AGAIN), tab.page
            return status == 200
        return False

    def check(self, stored: dict[tuple[str, int], list[str]]) -> None:
        """Raise `AssertionError` unless the `stored` moves are just those that were played."""
        moves = stored[self.remote.table, self.seat]
        steps = [step for step, _ in self.played]
        assert steps, "a client never got to play"
        assert len(set(steps)) == len(steps), "a form was played twice"
        assert all(moves[step : step + 1] == [move] for step, move in self.played), "one is lost"
        assert all(move in self.sent[step] for step, move in enumerate(moves)), "one is extra"
