"""300 guests join from one address and play a contest of each format, with the board open."""

import asyncio
import re
import time
from collections.abc import Iterator

from benchmarks.load import Tab, end, enrol, milliseconds
from benchmarks.measure import cpu, megabytes
from tests.support.server import Site, scratch_site

PACE = {"skill": 1.4, "chips": 0.83}
"""Times the usual pauses. At Skill that is a move every 2.5 s, and at Chips one every 5 s."""
LINE = re.compile(r'<bdi>(\w+)</bdi>.*?<progress max="\d+" value="(\d+)"', re.DOTALL)


class Projector(Tab):
    """The host's page, which notes when it was told of each entrant's rounds."""

    def __init__(self, site: Site, session: str) -> None:
        super().__init__(site, session)
        self.boards: list[tuple[float, str]] = []

    def _take(self, raw: bytes) -> None:
        super()._take(raw)
        self.boards.append((time.perf_counter(), raw.decode()))

    async def until(self, phase: str) -> float:
        """Return when the board first showed `phase`."""
        while not (times := [at for at, html in self.boards if f'data-phase="{phase}"' in html]):
            self.news.clear()
            await self.news.wait()
        return times[0]

    def lags(self, guests: list["Guest"]) -> Iterator[float]:
        """Yield the seconds from the end of each round until the board had it."""
        seen = [(at, dict(LINE.findall(html))) for at, html in self.boards]
        for guest in guests:
            for number, ended in guest.finished:
                told = (at for at, rounds in seen if int(rounds.get(guest.name, 0)) >= number)
                yield max(next(told, seen[-1][0]) - ended, 0)


class Guest(Tab):
    """A phone, from the scanned code to the podium."""

    def __init__(self, site: Site, name: str) -> None:
        super().__init__(site)
        self.name = name
        self.cookies["csrftoken"] = name.ljust(32, "t")
        self.finished: list[tuple[int, float]] = []
        """Each round that one of this guest's moves ended, and when."""
        self.opened = 0.0
        """When their table's page arrived."""

    async def arrive(self, link: str, after: float) -> None:
        await asyncio.sleep(after)
        assert await self.request(link) == 302, self.page
        contest = self.headers["location"]
        assert await self.request(contest) == 200
        assert await self.request(contest, {"name": self.name, "action": "join"}) == 302, self.page
        assert await self.request(contest) == 200 and "You are in" in self.page

    async def take_part(self, contest: str, pace: float) -> None:
        waiting = asyncio.create_task(self.follow(contest))
        while not (table := re.search(r'href="([^"]+)" data-goto', self.page)):
            self.news.clear()
            await self.news.wait()
        await end([waiting])
        self.arrivals.clear()
        self.table = table[1]
        assert await self.request(self.table) == 200, self.page
        self.version, self.opened = int(self.data("version")), time.perf_counter()
        following = asyncio.create_task(self.follow())
        await self.play(pace)
        await end([following])
        self.sent_to = ""
        assert await self.request(contest) == 200
        await self.follow(contest)

    async def move(self) -> None:
        await super().move()
        if self.data("phase") in ("bet", "out"):
            self.finished.append((int(self.data("round")), self.moves[-1][2]))


def run(quick: bool = False) -> None:
    """Print how each format held up, against one player's moves on the quiet site."""
    for format in PACE:
        with scratch_site() as site:
            host, loner = enrol(site, 2)
            site.start()
            asyncio.run(
                hold(site, Projector(site, host.cookies["sessionid"]), loner, format, quick)
            )
            site.run("audit").check_returncode()
            assert "ERROR" not in site.log.read_text(), site.log.read_text()


async def hold(site: Site, host: Projector, loner: Tab, format: str, quick: bool) -> None:
    count, rounds, joining, pace = (10, 5, 1, 0.1) if quick else (300, 5, 25, PACE[format])
    await loner.open()
    for _ in range(10 if quick else 200):
        await asyncio.sleep(0.02)
        await loner.move()

    assert await host.request("/contests/new/", {"format": format, "rounds": rounds}) == 302
    contest = host.headers["location"]
    await host.request(contest)
    link = re.search(r'value="http://[^/]+(/join/[^"]+)"', host.page)[1]
    tasks = [asyncio.create_task(host.follow(contest))]
    guests, opened = [Guest(site, f"guest{n}") for n in range(count)], time.perf_counter()
    await asyncio.gather(*(g.arrive(link, joining * n / count) for n, g in enumerate(guests)))
    joined = time.perf_counter() - opened
    tasks += [asyncio.create_task(guest.take_part(contest, pace)) for guest in guests]
    await asyncio.sleep(pace * 3)

    started, used = time.perf_counter(), cpu(site.processes())
    assert await host.request(contest, {"action": "start"}) == 302
    seated = time.perf_counter() - started
    decided = asyncio.create_task(host.until("decided"))
    await asyncio.wait([decided, *tasks], timeout=900, return_when=asyncio.FIRST_COMPLETED)
    cores = (cpu(site.processes()) - used) / (time.perf_counter() - started)
    await end(tasks)
    moves = [move for guest in guests for move in guest.moves]
    last = max(answered for *_, answered in moves)
    busy, quiet = (
        milliseconds((answered - sent for _, sent, answered in made), 95)
        for made in (moves, loner.moves)
    )
    all_open = max(guest.opened for guest in guests)
    first = [answered - sent for _, sent, answered in moves if sent <= all_open + 1]
    print(
        f"{format.title()}: {count} guests joined in {joined:.0f} s, were seated in {seated:.1f} s"
        f" and made {len(moves):,} moves in {last - started:.0f} s with no error, on {cores:.2f} "
        f"cores and {megabytes(site):.0f} MB\n"
        f"  95th-percentile move: {busy / quiet:.1f}x the quiet site's ({busy:.1f} ms against "
        f"{quiet:.1f} ms)\n"
        f"  The last page opened after {all_open - started:.1f} s. Of the {len(first)} moves until "
        f"a second later, the 95th percentile took {milliseconds(first, 95):.0f} ms\n"
        f"  The result came {decided.result() - last:.1f} s after the last move",
        flush=True,
    )
    if format == "skill":  # At Chips the board shows stacks, and not each entrant's rounds.
        lags = list(host.lags(guests))
        print(
            f"  The board was behind by {milliseconds(lags, 50):.0f} ms at the median, and "
            f"{1000 * max(lags):.0f} ms at most"
        )
