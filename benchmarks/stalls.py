"""The 99th-percentile move during each of the ordinary events that could stall a site."""

import asyncio
import socket
import time
from collections import Counter
from collections.abc import Awaitable, Iterable
from itertools import islice, product

from benchmarks import load
from benchmarks.floods import Floods, first_figures
from benchmarks.load import Tab
from benchmarks.measure import call
from tests.support.server import PASSWORD, Site, scratch_site

MOVERS, PAUSE = 4, 0.1
"""Players who play alone throughout, and their seconds between moves."""
CSV = "/history/rounds.csv"
# The command that follows starts with the usual limit on files, which it may raise or not.
LIMITED = ["sh", "-c", 'ulimit "$0" 1024 && exec "$@"']


def run(quick: bool = False) -> None:
    """Print the slow moves during each event, and then others' waits during each flood."""
    with scratch_site() as site:
        site.add_admin()
        call(site, "populate.populate", 100 if quick else 10_000, False)
        asyncio.run(Trial(site, quick).everything())
    with scratch_site() as site:
        asyncio.run(Floods(site.start(), 3 if quick else 16).everything())


class Trial:
    """A site whose admin has 100,000 rounds, and whose players keep moving."""

    def __init__(self, site: Site, quick: bool) -> None:
        self.site, self.quick, self.quiet = site, quick, 0.0
        self.seconds = 1 if quick else 5
        self.movers = load.enrol(site, MOVERS, "mover")
        self.admin = Tab(site)

    async def everything(self) -> None:
        site, command = self.site, self.site.command
        site.command = [*LIMITED, "-Sn", *command]
        site.start()
        for mover in self.movers:
            await (await mover.open()).move()
        await self.admin.request("/accounts/login/", {"username": "admin", "password": PASSWORD})
        await self.during("Nothing", asyncio.sleep(2 * self.seconds))
        await self.during("200 bodies that never finish", self.unfinished_bodies())
        await self.during("100 sign-ups at once", self.passwords("signup"))
        await self.during("100 log-ins at once", self.passwords("login"))
        await self.during("Four downloads", self.downloads())
        await self.during("Four slow readers of them", self.slow_readers())
        await self.during("30 new charts at once", self.charts())
        await self.during("1,200 connections, with 1,024 files", self.connections())
        site.stop()
        site.command = [*LIMITED, "-n", *command]
        site.start()
        for mover in self.movers:
            await mover.look()
        await self.during("The same, with 1,024 as the hard limit", self.connections())
        await self.during("A lab run, watched", self.lab())

    async def during(self, name: str, event: Awaitable[object]) -> None:
        """Print how moves fared during `event`. A move that fails raises."""
        over = asyncio.Event()

        async def keep_moving(tab: Tab, place: int) -> None:
            tab.moves.clear()
            await asyncio.sleep(PAUSE * place / MOVERS)
            while not over.is_set() or not tab.moves:
                await tab.move()
                await asyncio.sleep(PAUSE)

        moving = asyncio.gather(*map(keep_moving, self.movers, range(MOVERS)))
        start = time.perf_counter()
        outcome = await event
        took = time.perf_counter() - start
        over.set()
        await moving
        assert not any(tab.refusals for tab in self.movers), "a move was refused"
        times = [end - sent for tab in self.movers for _, sent, end in tab.moves]
        slow = load.milliseconds(times, 99)
        self.quiet = self.quiet or slow
        verdict = "within" if slow <= max(5 * self.quiet, 100) else "OVER"
        print(
            f"{name:<40}{slow:5.0f} ms {slow / self.quiet:4.1f}x, {verdict} the limit "
            f"({len(times)} moves in {took:.1f} s) {outcome or ''}",
            flush=True,
        )

    async def hold(self, count: int, message: bytes, window: int = 65_536) -> None:
        """Send `message` on each of `count` connections, and then neither write nor read."""
        loop, links = asyncio.get_running_loop(), []
        for _ in range(count):
            links.append(link := socket.socket())
            link.setblocking(False)
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
            await loop.sock_connect(link, ("127.0.0.1", self.site.port))
            await loop.sock_sendall(link, message)
        await asyncio.sleep(self.seconds)
        for link in links:
            link.close()

    async def unfinished_bodies(self) -> None:
        head = self.admin.head(f"POST {self.movers[0].table} HTTP/1.1", Content_Length=100)
        await self.hold(200, head + b"action=")

    async def slow_readers(self) -> None:
        await self.hold(4, self.admin.head(f"GET {CSV} HTTP/1.1"), window=1024)

    async def connections(self) -> None:
        await self.hold(1200, b"")

    async def passwords(self, page: str) -> str:
        fields = dict.fromkeys(["password", "password1", "password2"], PASSWORD)
        return await statuses(
            Tab(self.site).request(f"/accounts/{page}/", fields | {"username": f"new{number}"})
            for number in range(10 if self.quick else 100)
        )

    async def charts(self) -> str:
        rules = product(range(8, 0, -1), ["", "on"], ["", "on"])
        chart = "/learn/chart/?game=house&split=on&decks={}&hit_soft_17={}&surrender={}"
        return await statuses(
            Tab(self.site, self.admin.cookies["sessionid"]).request(chart.format(*choice))
            for choice in islice(rules, 4 if self.quick else 30)
        )

    async def lab(self) -> str:
        start = time.perf_counter()
        await first_figures(self.admin, "/lab/")
        answered = time.perf_counter() - start
        for _ in range(self.seconds):
            await asyncio.sleep(1)
            assert await self.admin.request("/lab/", htmx=True) == 200
        return f"The first answer took {answered:.1f} s"

    async def downloads(self) -> str:
        async def download() -> int:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.site.port)
            writer.write(self.admin.head(f"GET {CSV} HTTP/1.0"))
            await reader.readuntil(b"\r\n\r\n")
            lines = 0
            while chunk := await reader.read(2**16):
                lines += chunk.count(b"\n")
            writer.close()
            return lines - 1

        rounds = await asyncio.gather(*(download() for _ in range(4)))
        return f"{min(rounds):,} rounds each"


async def statuses(requests: Iterable[Awaitable[int]]) -> str:
    """Make `requests` all at once, and return how many got each status."""
    counts = Counter(await asyncio.gather(*requests))
    return ", ".join(f"{count} answered {status}" for status, count in counts.items())
