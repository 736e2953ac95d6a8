"""Moves a second on PostgreSQL, with two workers and with one, and where the cores went."""

import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from benchmarks.measure import cpu
from benchmarks.moves import move
from tests.support.postgres import Postgres
from tests.support.remote import Remote
from tests.support.server import scratch_site

CLIENTS = 16


def run(quick: bool = False) -> None:
    """Print both rates. The clients and the database share this machine's cores with the server."""
    with Postgres() as postgres:
        one, two = (rate(postgres, workers, 1 if quick else 10) for workers in (1, 2))
    print(f"Two workers make {two / one:.2f}x the moves of one, on {psutil.cpu_count()} cores")


def rate(postgres: Postgres, workers: int, duration: int) -> float:
    """Print and return the moves a second of clients that never pause."""
    with scratch_site(DATABASE_URL=postgres.new_database()) as site:
        site.start("--workers", str(workers))
        time.sleep(3)  # Until every worker listens, the first would get all the connections.
        players = [Remote(site).sign_up(f"p{n}").open().play("2") for n in range(CLIENTS)]
        flood(players, 2)
        pid = (postgres.folder / "data/postmaster.pid").read_text().split()[0]
        master = psutil.Process(int(pid))
        users = {
            "server": site.processes(),
            "PostgreSQL": [master, *master.children()],
            "clients": [psutil.Process()],
        }
        before = {name: cpu(processes) for name, processes in users.items()}
        moves = flood(players, duration) / duration
        cores = [f"{name} {(cpu(users[name]) - before[name]) / duration:.2f}" for name in users]
    print(f"--workers {workers}: {moves:.0f} moves a second. Cores used: {', '.join(cores)}")
    return moves


def flood(players: list[Remote], duration: int) -> int:
    """Return how many moves `players` make in `duration` seconds."""
    stop = time.monotonic() + duration

    def play(player: Remote) -> int:
        moves = 0
        while time.monotonic() < stop:
            move(player)
            moves += 1
        return moves

    with ThreadPoolExecutor(len(players)) as pool:
        return sum(pool.map(play, players))
