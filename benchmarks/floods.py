"""What other people wait for while someone asks for a great deal of heavy work at once.

A wait is given in seconds, and in how many of the flood's jobs were finished during it.
"""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Sequence
from contextlib import closing

from benchmarks import load
from benchmarks.load import Tab
from tests.support.server import Site

LIGHT = ("/join/", "/static/tables/icon.svg", "/healthz")
CHART = "/learn/chart/?indices=18&game=house&split=on&decks={}&count={}&hit_soft_17={}"
BEGUN = "SELECT count(*) FROM tables_labrun WHERE batches > 0 AND setup NOT LIKE '%hi-lo%'"
UNGRADED = """
SELECT count(*) FROM tables_sitting JOIN tables_table ON tables_table.id = table_id
WHERE graded < tables_sitting.rounds AND (token = ?) = ?
"""


class Floods:
    """One guest floods a running `site` with `size` jobs, and another at their address waits."""

    def __init__(self, site: Site, size: int) -> None:
        self.site, self.size = site, size
        [self.teacher] = load.enrol(site, 1, "teacher")

    async def everything(self) -> None:
        flooder, other = await self.guest(), await self.guest()
        await self.teacher.request("/contests/new/", {})
        report = (contest := self.teacher.headers["location"]) + "deals/"
        await other.request(contest, {"action": "join", "name": "Pupil"})
        await self.teacher.request(contest, {"action": "start"})
        await self.teacher.request(contest, {"action": "end", "confirmed": "1"})
        await self.counts(flooder, other)
        self.site.stop()  # So that it forgets their indices.
        self.site.start()

        replays = [(flooder, f"/history/{2 + n}/") for n in range(self.size)]
        await self.flood("replays, each under its own count", replays, other, report)
        charts = [(flooder, chart) for chart in self.charts("")]
        await self.flood("charts with indices", charts, other, report)
        fresh = [(await self.guest(), chart) for chart in self.charts("on")]
        await self.flood("charts, each for a new guest", fresh, self.teacher, report)
        await self.lab(flooder, other)

    async def guest(self) -> Tab:
        tab = Tab(self.site)
        tab.cookies["csrftoken"] = f"{time.time_ns():032}"
        assert await tab.request("/tables/first/", {}) == 302, tab.page
        await finish_round(await tab.look(tab.headers["location"]))
        return tab

    def charts(self, hit_soft_17: str) -> list[str]:
        counts = ("hi-lo", "ko", "hi-opt-1", "hi-opt-2", "zen")
        return [CHART.format(1 + n % 8, counts[n // 8], hit_soft_17) for n in range(self.size)]

    async def counts(self, flooder: Tab, other: Tab) -> None:
        """Print how long the grade of `other` waits behind a round under each of many counts."""
        for n in range(self.size):
            tags = f"-1 {n % 3} {n // 3 % 3} {n // 9 % 3} {1 + n // 27} 1 0 0 0 -1"
            save = f"/lab/plans/save/?indices=on&count={tags.replace(' ', '+')}"
            assert await flooder.request(save, {"name": "Flood", "current": "on"}) == 302
            await finish_round(await flooder.open())
        await other.look()
        for _ in range(2):
            await finish_round(other)

        def ungraded(theirs: bool) -> int:
            return self.count(UNGRADED, other.table.split("/")[2], theirs)

        start, before = time.perf_counter(), ungraded(False)
        while ungraded(True):
            await asyncio.sleep(0.02)
        print(f"{self.size} counts to grade, of which {before} still wait")
        show("Another's grades", time.perf_counter() - start, before - ungraded(False))
        while ungraded(False):
            await asyncio.sleep(0.1)

    async def flood(
        self, name: str, asked: Sequence[tuple[Tab, str]], other: Tab, report: str
    ) -> None:
        """Ask for each address in `asked` at once, and print the waits of other people."""
        jobs = [
            asyncio.create_task(Tab(self.site, tab.cookies["sessionid"]).request(address))
            for tab, address in asked
        ]

        async def wait_for(what: str, request: Awaitable[int]) -> None:
            start, before = time.perf_counter(), sum(job.done() for job in jobs)
            status, took = await request, time.perf_counter() - start
            show(f"{what} ({status})", took, sum(job.done() for job in jobs) - before)

        print(f"{self.size} {name}")
        await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.gather(*(wait_for(path, Tab(self.site).request(path)) for path in LIGHT))
        drill = Tab(self.site, other.cookies["sessionid"]).request("/learn/strategy/", {})
        await asyncio.gather(
            wait_for("Starting a drill", drill),
            wait_for("The teacher's report", self.teacher.request(report)),
            *jobs,
        )

    async def lab(self, flooder: Tab, other: Tab) -> None:
        """Print how long `other` waits for a run's first figures, behind many new runs."""
        await first_figures(flooder, "/lab/?others=1")  # The very first compiles the simulator.
        for n in range(self.size):
            tags = "+".join(["-1", *f"{n:07b}", "1", "-1"])
            assert await flooder.request(f"/lab/?count={tags}") == 200
        start, before = time.perf_counter(), self.count(BEGUN)
        await first_figures(other, "/lab/")
        outcome = "refused" if 'role="alert"' in other.page else "answered"
        print(f"{self.size} lab runs")
        took, begun = time.perf_counter() - start, self.count(BEGUN) - before
        show(f"Another's run ({outcome})", took, begun)

    def count(self, query: str, *values: object) -> int:
        with closing(sqlite3.connect(self.site.database)) as db:
            return db.execute(query, values).fetchone()[0]


async def first_figures(tab: Tab, address: str) -> None:
    """Ask for the lab's run at `address` until it has figures, or is refused."""
    while await tab.request(address, htmx=True) == 200 and "the first rounds" in tab.page:
        await asyncio.sleep(0.1)


async def finish_round(tab: Tab) -> None:
    """Deal at the table of `tab`, unless a hand is in play, and play it out."""
    await tab.move()
    while tab.data("phase") != "bet":
        await tab.move()


def show(what: str, seconds: float, jobs: int) -> None:
    """Print that `what` waited for `seconds`, in which the flood had `jobs` done."""
    print(f"  {what:<38}{seconds:6.2f} s {jobs:3} jobs", flush=True)
