"""About how many players this machine holds while a friend's move still appears within 150 ms."""

import asyncio
import time
from typing import NamedTuple

import psutil

from benchmarks import load
from benchmarks.measure import cpu, megabytes
from tests.support.server import Site, scratch_site

LIMIT_MS = 150
PAUSE = 5
"""The seconds from one of a player's moves to their next."""
BUSY = 0.9
"""The share of a core past which the delay climbs steeply."""
SAMPLE = 100
"""The players from whom the cost of a move is taken."""
TRIES, FEWER, WORTH_A_TRY = 3, 0.8, 1.15
SETTLING = 6
"""Seconds that are left out at the start, when everyone bets at once."""


class Figures(NamedTuple):
    """What a crowd met. Times are in milliseconds."""

    players: int
    rate: float
    delay: float
    """Until a friend's page has a move, at the 95th percentile."""
    answer: float
    """Until the mover's has, likewise."""
    cores: float
    client_cores: float
    megabytes: float
    refusals: int

    def __str__(self) -> str:
        return (
            f"{self.players:>4} players, {self.rate:3.0f} moves a second: at the 95th percentile "
            f"a friend's move appears in {self.delay:.0f} ms, and one's own in {self.answer:.0f}. "
            f"{self.megabytes:.0f} MB, {self.cores:.2f} cores (clients {self.client_cores:.2f}), "
            f"{self.refusals} refused"
        )


def run(quick: bool = False) -> None:
    """Estimate it from a small crowd and, unless `quick`, check that with crowds of full size."""
    sample = measure(*((20, 4) if quick else (SAMPLE, 15)))
    players = players_on_a_core(sample)
    print(
        f"A move and its delivery take {1000 * sample.cores / sample.rate:.1f} ms of processor "
        f"time, so one core should hold about {players} players.",
        flush=True,
    )
    if not quick:
        print(check(players))


def check(players: int) -> str:
    """Return what real crowds say of an estimate of so many `players`."""
    held, too_many = 0, 0
    for _ in range(TRIES):
        figures = measure(players, 20)
        if figures.delay <= LIMIT_MS:
            held, players = players, players_on_a_core(figures)
            if too_many or players < WORTH_A_TRY * held:
                break
        elif held:
            break
        else:
            too_many, players = players, round_down(FEWER * players)
    if held:
        return f"This machine holds about {held} players within {LIMIT_MS} ms."
    return (
        f"This machine holds fewer than {too_many} players within {LIMIT_MS} ms. "
        "Its disk may be slow, or other programs may be using its processor."
    )


def players_on_a_core(figures: Figures) -> int:
    """Return how many players would keep `BUSY` of a core busy, at the cost in `figures`."""
    return round_down(BUSY * PAUSE * figures.rate / figures.cores)


def round_down(players: float) -> int:
    """Return about so many `players`, as a number that fills its tables."""
    return max(int(players) // 10 * 10, 10)


def measure(players: int, duration: float) -> Figures:
    """Have `players` play at a new site for `duration` seconds. An error or a bad audit raises."""
    with scratch_site() as site:
        tabs = load.enrol(site, players)
        figures = asyncio.run(_play(site.start(), tabs, duration))
        site.run("audit").check_returncode()
        assert "ERROR" not in site.log.read_text(), site.log.read_text()
    print(figures, flush=True)
    return figures


async def _play(site: Site, tabs: list[load.Tab], duration: float) -> Figures:
    tables = await load.seat(tabs)
    streams = await load.follow_all(tabs)
    playing = [asyncio.create_task(tab.play()) for tab in tabs]
    await asyncio.sleep(SETTLING)
    server, client = site.processes(), [psutil.Process()]
    start, used, spent = time.perf_counter(), cpu(server), cpu(client)
    await asyncio.sleep(duration)
    cores = (cpu(server) - used) / duration, (cpu(client) - spent) / duration
    memory = megabytes(site)
    await load.end(playing)
    await load.caught_up(tables)
    await load.end(streams)
    answers = [end - sent for tab in tabs for _, sent, end in tab.moves if sent >= start]
    slow = (load.milliseconds(times, 95) for times in (load.delays(tables, start), answers))
    refusals = sum(tab.refusals for tab in tabs)
    return Figures(len(tabs), len(answers) / duration, *slow, *cores, memory, refusals)
