"""A crowd in one thread: pages that post forms and follow streams, for little processor time."""

import asyncio
import gzip
import json
import random
import re
import time
from bisect import bisect_left
from collections.abc import Awaitable, Callable, Iterable
from math import ceil, inf
from typing import Self, TypeVar
from urllib.parse import urlencode

from tests.support.remote import Page, read_event
from tests.support.server import PASSWORD, Site

T = TypeVar("T")

BEAT = 5
"""The seconds between a stream's heartbeats, as a page that is in sight asks."""
THINKING = {"bet": 3, "decide": 0.96}
"""Mean pauses with which, at five seats, each player moves every five seconds."""
# Signing up would hash a password for each, and is limited for one address.
ENROL = """
import json
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.test import Client
from tables.models import Player

password, keys = make_password({password!r}), []
with transaction.atomic():
    for number in range({count}):
        client = Client()
        client.force_login(Player.objects.create(username=f"{name}{{number}}", password=password))
        keys.append(client.cookies["sessionid"].value)
print(json.dumps(keys))
"""


class Tab(Page):
    """A browser tab, with one connection for its requests and one for its stream."""

    def __init__(self, site: Site, session: str = "") -> None:
        self.site, self.table, self.headers = site, "", {}
        self.cookies = {"csrftoken": "t" * 32} | ({"sessionid": session} if session else {})
        self.version, self.sent_to = -1, ""
        self.refusals = 0
        """Moves that a busy site turned away, each of which was then sent again."""
        self.news = asyncio.Event()
        """Set by each event."""
        self.arrivals: list[tuple[int, float]] = []
        """The version and the time of each event. A feed with no versions gives 0."""
        self.moves: list[tuple[int, float, float]] = []
        """The version that each move made, when it was sent, and when it was answered."""
        self._link: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    def head(self, line: str, **headers: object) -> bytes:
        """Return the start of a request, whose first `line` is given."""
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
        return f"{line}\r\nHost: 127.0.0.1:{self.site.port}\r\n{lines}\r\n".encode()

    async def request(self, path: str, form: dict | None = None, htmx: bool = False) -> int:
        """Return the status of the answer, and keep it in `headers` and `page`."""
        headers: dict[str, object] = {"Accept_Encoding": "gzip"}
        body = b""
        if htmx:
            headers["HX_Request"] = "true"
        if form is not None:
            body = urlencode(form | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}).encode()
            headers["Content_Type"] = "application/x-www-form-urlencoded"
            headers["Content_Length"] = len(body)
        message = self.head(f"{'POST' if body else 'GET'} {path} HTTP/1.1", **headers) + body
        if self._link:
            try:
                return await self._exchange(message)
            except (ConnectionError, asyncio.IncompleteReadError):
                self.hang_up()  # It was closed for being idle, and a browser would try again.
        self._link = await asyncio.open_connection("127.0.0.1", self.site.port)
        return await self._exchange(message)

    async def _exchange(self, message: bytes) -> int:
        reader, writer = self._link
        writer.write(message)
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        fields = [line.split(": ", 1) for line in lines]
        self.headers = {name.lower(): value for name, value in fields}
        for name, value in fields:
            if name.lower() == "set-cookie":
                self.cookies.update([value.strip().partition(";")[0].split("=", 1)])
        body = await reader.readexactly(int(self.headers.get("content-length", 0)))
        if self.headers.get("content-encoding") == "gzip":
            body = gzip.decompress(body)
        self.page = body.decode()
        return int(status.split()[1])

    def hang_up(self) -> None:
        """Close the connection for requests."""
        if self._link:
            self._link[1].close()
        self._link = None

    async def follow(self, address: str = "", site: Site | None = None) -> None:
        """Follow the stream under `address`, or the table's, until it ends or sends us away."""
        port = (site or self.site).port
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        try:
            # HTTP/1.0 has no chunks to undo.
            writer.write(self.head(f"GET {address or self.table}events/?beat={BEAT} HTTP/1.0"))
            status = (await reader.readuntil(b"\r\n\r\n")).split()[1]
            if status != b"200":
                raise ConnectionRefusedError(f"The stream answered {status.decode()}")
            while not self.sent_to:
                self._take(await reader.readuntil(b"\n\n"))
        except asyncio.IncompleteReadError:
            pass
        finally:
            writer.close()

    def _take(self, raw: bytes) -> None:
        if raw.startswith(b"event: redirect"):
            self.sent_to = read_event(raw)[1]
        elif raw.startswith((b"id: ", b"data: ")):
            version = int(found[1]) if (found := re.match(rb"id: (\d+)", raw)) else 0
            self.arrivals.append((version, time.perf_counter()))
            self.pushed = raw.decode().replace("\ndata: ", "\n")
            if version > self.version or 'id="board"' in self.pushed:  # A board's is a checksum.
                self.page, self.version = self.pushed, version
        self.news.set()

    async def open(self, **form: object) -> Self:
        """Open a table with the fields `form`, and look at it."""
        assert await self.request("/tables/new/", form) == 302, self.page
        return await self.look(self.headers["location"])

    async def look(self, table: str = "") -> Self:
        """Fetch `table`, or the one that this tab is at."""
        self.table = table or self.table
        assert await self.request(self.table, htmx=True) == 200, self.page
        self.version = int(self.data("version"))
        return self

    async def press(self, action: str, **typed: object) -> None:
        """Post `action` from the page on show, and note how long the answer took."""
        form, shown, sent = self.form(action, **typed), self.page, time.perf_counter()
        while (status := await self.request(self.table, form, htmx=True)) == 503:
            self.refusals, self.page = self.refusals + 1, shown
        assert status == 200, self.page
        made = int(self.data("version"))
        self.moves.append((made, sent, time.perf_counter()))
        if self.arrivals and self.arrivals[-1][0] > made:
            self.page = self.pushed
        self.version = max(self.version, made)

    async def move(self) -> None:
        """Bet the least, or hit below 17, or stand."""
        if self.data("phase") == "bet":
            await self.press("deal", bet=max(self.number("stake"), 2))
        else:
            await self.press("hit" if self.total < 17 else "stand")

    async def play(self, pace: float = 1) -> None:
        """Move whenever the page offers to, after `pace` times a person's pause, until out."""
        rng = random.Random(self.cookies["sessionid"])
        while not self.sent_to and (phase := self.data("phase")) != "out":
            if phase in THINKING:
                await asyncio.sleep(pace * rng.uniform(0, 2 * THINKING[phase]))
                if not self.sent_to and self.data("phase") in THINKING:
                    # A move cut off at the end would be missing from the figures, and a slow one.
                    move = asyncio.create_task(self.move())
                    try:
                        await asyncio.shield(move)
                    finally:
                        await move
            else:
                self.news.clear()
                await self.news.wait()


def enrol(site: Site, count: int, name: str = "player") -> list[Tab]:
    """Return `count` new players, logged in. Each is called `name` and a number."""
    script = ENROL.format(password=PASSWORD, count=count, name=name)
    made = site.prepare().run("shell", "--no-imports", "-c", script)
    assert made.returncode == 0, made.stderr
    return [Tab(site, key) for key in json.loads(made.stdout)]


async def seat(tabs: list[Tab], seats: int = 5) -> list[list[Tab]]:
    """Seat `tabs` at new tables of `seats`, and return who is at each."""

    async def fill(table: list[Tab]) -> list[Tab]:
        host = await table[0].open(seats=seats)
        for friend in table[1:]:
            await (await friend.look(host.table)).press("join")
        for tab in table:
            tab.moves.clear()
            tab.hang_up()
        return table

    return await few_at_a_time(fill, (tabs[at : at + seats] for at in range(0, len(tabs), seats)))


async def follow_all(tabs: list[Tab]) -> list[asyncio.Task[None]]:
    """Open the stream of each of `tabs`, and return their tasks once each has had an event."""

    async def start(tab: Tab) -> asyncio.Task[None]:
        tab.news.clear()
        task = asyncio.create_task(tab.follow())
        async with asyncio.timeout(60):
            while not tab.arrivals:
                await tab.news.wait()
                tab.news.clear()
        return task

    return await few_at_a_time(start, tabs)


async def few_at_a_time(work: Callable[..., Awaitable[T]], items: Iterable[object]) -> list[T]:
    """Return the results of `work` on each of `items`, eight at a time."""
    free = asyncio.Semaphore(8)

    async def one(item: object) -> T:
        async with free:
            return await work(item)

    return await asyncio.gather(*map(one, items))


async def end(tasks: list[asyncio.Task[None]]) -> None:
    """Cancel `tasks`, and raise the error of any that failed."""
    for task in tasks:
        task.cancel()
    for result in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(result, Exception):
            raise result


async def caught_up(tables: list[list[Tab]]) -> None:
    """Wait until every page at `tables` has been sent the last move there."""
    async with asyncio.timeout(60):
        for table in tables:
            last = max((version for tab in table for version, *_ in tab.moves), default=0)
            for tab in table:
                while tab.arrivals[-1][0] < last:
                    tab.news.clear()
                    await tab.news.wait()


def delays(tables: list[list[Tab]], since: float = 0) -> list[float]:
    """Return the seconds from each press after `since` until each friend's page had it."""
    found = []
    for table in tables:
        for mover in table:
            for version, sent, _ in mover.moves:
                for friend in table:
                    if friend is not mover and sent >= since:
                        at = bisect_left(friend.arrivals, (version, 0))
                        assert at < len(friend.arrivals), "a move never reached a friend"
                        found.append(friend.arrivals[at][1] - sent)
    return found


def milliseconds(samples: Iterable[float], percentile: int) -> float:
    """Return that `percentile` of `samples`, which are in seconds."""
    ordered = sorted(samples)
    # A site so far behind that no move began in the time allowed is as slow as can be.
    return 1000 * ordered[ceil(len(ordered) * percentile / 100) - 1] if ordered else inf
