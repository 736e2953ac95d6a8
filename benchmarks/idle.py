"""What 2,000 open pages cost while nobody moves."""

import asyncio

from benchmarks import load
from benchmarks.measure import cpu, megabytes
from tests.support.server import Site, scratch_site


def run(quick: bool = False) -> None:
    """Print the server's share of a core with the pages in sight, chores included."""
    pages, duration = (20, 5) if quick else (2000, 15)
    with scratch_site() as site:
        asyncio.run(wait(site.start(), load.enrol(site, pages), duration))


async def wait(site: Site, tabs: list[load.Tab], duration: int) -> None:
    """Seat `tabs` at tables of five, and leave them open for `duration` seconds."""
    await load.seat(tabs)
    empty = megabytes(site)
    streams = await load.follow_all(tabs)
    processes = site.processes()
    before = cpu(processes)
    await asyncio.sleep(duration)
    share = (cpu(processes) - before) / duration
    assert not any(stream.done() for stream in streams), "a stream was dropped"
    print(
        f"{len(tabs):,} idle pages take {share:.1%} of a core, and "
        f"{megabytes(site) - empty:.0f} MB of the server's {megabytes(site):.0f}"
    )
    await load.end(streams)
