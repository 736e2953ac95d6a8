"""Each page on a site a hundred times the size, and each long job on one ten times the size."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks.measure import call, megabytes, seconds, server_cpu
from benchmarks.moves import fetch
from tests.support.remote import Remote
from tests.support.server import Site, scratch_site

PAGES = """
    / {table} {table}tv/ {table}options/ /tables/new/ /join/ /accounts/ /accounts/delete/
    /history/ /history/?page={last_page} /history/?sitting={sitting} /history/{round}/
    /statistics/ /statistics/?sitting={sitting} /coach/ /coach/?sitting={sitting} /coach/?page=2
    /standings/ /standings/?page=2 /standings/?by=chips /standings/?when=week
    /standings/?by=chips&when=week
    /contests/ /contests/new/ {contest} {contest}deals/ {contest}results.csv {contest}people/
    {homework}?board {homework}date/ {marked} {tournament} {final} {live}?board {live_table}
    /groups/ /groups/new/ {group} {group}people/ {group}people/{member}/ {group}people/cards/
    {group}people/change/?action=move&all
    {group}settings/ {group}you/ {group}work/new/ {group}work/new/strategy/ {group}work/{work}/
    {group}work/{work}/delete/ /contests/new/?group={token} {group}marks/ {group}marks/{member}/
    {group}marks.csv {group}chart/ {group}season/
    /learn/ /learn/chart/ /learn/strategy/ /learn/mistakes/ /learn/progress/ /learn/practice/
    /learn/drills/{drill}/
    /admin/ /admin/tables/player/ /admin/tables/player/?q=sample
    /admin/tables/player/?is_active__exact=0 /admin/tables/player/?is_staff__exact=1
    /admin/tables/player/1/change/ /admin/tables/guest/ /admin/tables/guest/{guest}/change/
    /admin/tables/contest/ /admin/tables/contest/?q=sample
    /admin/tables/contest/{tournament_key}/change/
    /admin/tables/group/ /admin/tables/group/?q=club /admin/tables/group/{group_key}/change/
    /admin/tables/sitting/ /admin/tables/sitting/?q=sample /admin/tables/sitting/?state=open
    /admin/tables/sitting/?ending__exact=broke /admin/tables/sitting/?career__id__exact={career}
    /admin/tables/sitting/{sitting}/change/ /admin/tables/result/
    /admin/tables/result/?career__id__exact={career}
    /admin/tables/result/?sitting__id__exact={sitting} /admin/tables/result/5000/change/
    /lab/plans/save/ /lab/plans/{plan}/ /lab/plans/ /lab/
"""
"""The lab's come last, since they set the simulator going."""
SMALL = 100
"""Players, with a hundred times as many rounds."""


class Cost(NamedTuple):
    """Seconds of processor time and on the clock, and the memory of the largest process."""

    cpu: float
    clock: float
    megabytes: float


def run(quick: bool = False) -> None:
    """Print the ratios. The largest site has 1,000,000 rounds, or 20,000 if `quick`."""
    sizes = (SMALL, 2 * SMALL) if quick else (SMALL, 10 * SMALL, 100 * SMALL)
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        sites = [stack.enter_context(scratch_site()) for _ in sizes]
        places = dict(pool.map(fill, sites[::-1], sizes[::-1]))
        small, middle, large = sites[0], sites[-2], sites[-1]
        print(f"Jobs, at {sizes[-1] // sizes[-2]} times the size:")
        for name, path in (("History", "/history/rounds.csv"), ("All data", "/accounts/data.json")):
            report(name, download(middle, path), download(large, path))
        for command in (["audit"], ["backup", "copy.sqlite3"]):
            report(command[0], job(middle, *command), job(large, *command))
        print(f"Pages, at {sizes[-1] // SMALL} times the size:")
        pages({site: places[site] for site in (small, large)}, visits=1 if quick else 15)


def fill(site: Site, players: int) -> tuple[Site, dict[str, object]]:
    """Give `site` `players` players. Return it, with what fills the gaps in `PAGES`."""
    site.add_admin()
    call(site, "populate.populate", players)
    return site, call(site, "populate.places")


def pages(sites: dict[Site, dict[str, object]], visits: int) -> None:
    """Print each page's median time on the second of `sites` over that on the first."""
    admins = [Remote(site.start()).log_in("admin").open(seats=2) for site in sites]
    ratios = []
    for page in PAGES.split():
        fetches = [
            partial(fetch, admin, page.format(table=admin.table, **places), htmx=False)
            for admin, places in zip(admins, sites.values(), strict=True)
        ]
        times = [[seconds(visit) for visit in fetches] for _ in range(visits)]
        before, after = (1000 * median(column) for column in zip(*times, strict=True))
        ratios.append((after / before, page))
        print(f"{page:<52}{after / before:5.2f}x  ({after:.1f} ms against {before:.1f} ms)")
    worst = ", ".join(f"{page} {ratio:.2f}x" for ratio, page in sorted(ratios)[:-6:-1])
    print(
        f"Of {len(ratios)} pages the median is {median(r for r, _ in ratios):.2f}x. Worst: {worst}"
    )


def download(site: Site, path: str) -> Cost:
    """Return a new server's cost for the admin's download at `path`."""
    player = Remote(site.start()).log_in("admin")
    fetch(player, "/history/")
    start = time.perf_counter()
    cpu = server_cpu(site, partial(fetch, player, path))
    cost = Cost(cpu, time.perf_counter() - start, megabytes(site))
    site.stop()
    return cost


def job(site: Site, *command: str) -> Cost:
    """Return the cost of `command`, with all of its processes."""
    # The kernel's own figure for the peak would start from this process's, so it is sampled.
    before, peak = os.times(), 0
    process = psutil.Popen(
        [*site.command, *command], env=site.env, cwd=site.folder, stdout=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, *(one.memory_info().rss for one in (process, *process.children())))
        time.sleep(0.05)
    assert process.returncode == 0
    after = os.times()
    return Cost(sum(after[2:4]) - sum(before[2:4]), after.elapsed - before.elapsed, peak / 2**20)


def report(name: str, small: Cost, large: Cost) -> None:
    print(
        f"{name:<18}{large.cpu / small.cpu:5.1f}x the processor time ({large.cpu:.1f} s, "
        f"in {large.clock:.1f} s), {large.megabytes / small.megabytes:.2f}x the memory "
        f"({large.megabytes:.0f} MB)",
        flush=True,
    )
