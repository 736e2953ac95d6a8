"""200 players at 40 tables on default settings, polling as their pages would."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median, quantiles

from benchmarks.measure import cpu, megabytes, scratch_site, seconds
from benchmarks.moves import move
from tests.support.remote import Remote
from tests.support.server import Site

TABLES, SEATS = 40, 5
POLL_SECONDS = 0.7
THINKING = {"bet": 2.5, "decide": 0.8}
"""Mean pauses with which, at five seats, each player moves about every five seconds."""


def run(quick: bool = False) -> None:
    """Print the slow moves of a full server against the usual move of an idle one."""
    duration = 10 if quick else 90
    with scratch_site() as site:
        loner = Remote(site.start()).sign_up("loner").open().play("2")
        idle = median(seconds(partial(move, loner)) for _ in range(500))
        loner.request("/coach/")  # So that the memory includes the odds.
        players = [player for number in range(TABLES) for player in table(site, number)]
        before, stop = cpu(site.processes()), time.monotonic() + duration
        with ThreadPoolExecutor(len(players)) as pool:
            results = list(pool.map(partial(play, stop), players))
        cores, memory = (cpu(site.processes()) - before) / duration, megabytes(site)
        site.run("audit").check_returncode()
        assert "ERROR" not in site.log.read_text()
    moves = [taken for times, _ in results for taken in times]
    slow, usual = quantiles(moves, n=100)[98], median(moves)
    print(
        f"{len(moves) / duration:.0f} moves and {sum(n for _, n in results) / duration:.0f} polls "
        f"a second, with no error, on {cores:.2f} cores and {memory:.0f} MB\n"
        f"The 99th-percentile move takes {slow / idle:.1f}x the idle median ({1000 * slow:.1f} ms "
        f"against {1000 * idle:.1f} ms), and the median move {usual / idle:.1f}x"
    )


def table(site: Site, number: int) -> list[Remote]:
    host, *guests = (Remote(site).sign_up(f"t{number}s{seat}") for seat in range(SEATS))
    host.open(seats=SEATS)
    return [host, *(guest.look(host.table).play("join") for guest in guests)]


def play(stop: float, player: Remote) -> tuple[list[float], int]:
    """Play until `stop`. Return how long each move took, and the number of polls."""
    rng, times, polls = random.Random(player.cookies["sessionid"]), [], 0
    player.hang_up()
    time.sleep(rng.uniform(0, 3))
    due = None
    while (now := time.monotonic()) < stop:
        if due is None and player.data("phase") in THINKING:
            due = now + rng.uniform(0, 2 * THINKING[player.data("phase")])
        if due is not None and due < now + POLL_SECONDS:
            time.sleep(max(due - now, 0))
            times.append(seconds(partial(move, player)))
            due = None
        else:
            time.sleep(POLL_SECONDS)
            assert player.poll() in (200, 204)
            polls += 1
    return times, polls
