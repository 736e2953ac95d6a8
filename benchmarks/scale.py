"""Each page on a site a hundred times the size, and each long job on one ten times the size."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median

import psutil

from benchmarks.measure import megabytes, scratch_site, seconds, server_cpu
from benchmarks.moves import fetch
from tests.support.remote import Remote
from tests.support.server import Site

PAGES = """
    / {table} /tables/new/ /history/ /history/?page={last_page} /history/?sitting=11
    /history/{round}/
    /statistics/ /statistics/?sitting=11 /standings/ /standings/?page=2 /coach/ /coach/?sitting=11
    /coach/chart/ /coach/drill/ /accounts/ /admin/ /admin/tables/player/
    /admin/tables/player/?q=sample /admin/tables/player/?is_active__exact=0
    /admin/tables/player/1/change/ /admin/tables/sitting/ /admin/tables/sitting/?q=sample
    /admin/tables/sitting/?state=open /admin/tables/sitting/?career__id__exact=11
    /admin/tables/sitting/11/change/ /admin/tables/result/
    /admin/tables/result/?career__id__exact=11
    /admin/tables/result/?sitting__id__exact=11 /admin/tables/result/5000/change/
"""


def run(quick: bool = False) -> None:
    """Print the ratios. The largest site has 1,000,000 rounds, or a tenth of that if `quick`."""
    most = 1000 if quick else 10_000
    with filled(100) as small, filled(most // 10) as middle, filled(most) as large:
        pages(small, large, most)
        print("At ten times the size:")
        ours, theirs = download(middle), download(large)
        report("History download", ours, theirs)
        for command in (["audit"], ["backup", "copy.sqlite3"]):
            report(command[0], job(middle, *command), job(large, *command))
        simulate = partial(job, small, "simulate", "--workers=1", "--rounds")
        report("simulate", simulate(str(most * 100)), simulate(str(most * 1000)))


@contextmanager
def filled(players: int) -> Iterator[Site]:
    """Lend a running site with `players` players."""
    with scratch_site() as site:
        site.add_admin()
        made = site.run("shell", "-c", f"import benchmarks.populate as p; p.populate({players})")
        assert made.returncode == 0, made.stderr
        yield site.start()


def pages(small: Site, large: Site, players: int) -> None:
    """Print each page's median time on `large` over that on `small`, as their busiest player."""
    sites = {
        Remote(small).log_in("admin").open(): 1000,
        Remote(large).log_in("admin").open(): 10 * players,
    }
    for page in PAGES.split():
        visits = [
            partial(fetch, me, page.format(table=me.table, last_page=n // 25, round=n), htmx=False)
            for me, n in sites.items()
        ]
        times = [[seconds(visit) for visit in visits] for _ in range(30)]
        before, after = (1000 * median(column) for column in zip(*times, strict=True))
        print(f"{page:<46}{after / before:5.2f}x  ({after:.1f} ms against {before:.1f} ms)")


def download(site: Site) -> tuple[float, float]:
    """Return the server's processor seconds for the admin's history, and its megabytes after."""
    site.stop()
    player = Remote(site.start()).log_in("admin")
    fetch(player, "/history/rounds.csv")
    return server_cpu(site, partial(fetch, player, "/history/rounds.csv")), megabytes(site)


def job(site: Site, *command: str) -> tuple[float, float]:
    """Return the processor seconds and the peak megabytes of `command`."""
    # The kernel's own figure for the peak would start from this process's, so it is sampled.
    before, peak = os.times(), 0
    process = psutil.Popen(
        [*site.command, *command], env=site.env, cwd=site.folder, stdout=subprocess.DEVNULL
    )
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    assert process.returncode == 0
    return sum(os.times()[2:4]) - sum(before[2:4]), peak / 2**20


def report(name: str, small: tuple[float, float], large: tuple[float, float]) -> None:
    print(
        f"{name:<18}{large[0] / small[0]:5.1f}x the time ({large[0]:.1f} s), "
        f"{large[1] / small[1]:.2f}x the memory ({large[1]:.0f} MB)",
        flush=True,
    )
