"""Long storms of killed and frozen servers on each database, and killed upgrades."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

from tests.site.test_upgrading import DUMPS
from tests.support.postgres import Postgres
from tests.support.storms import storm, upgrades

STORMS, KILLS, FREEZES = 2, 250, 12
"""On each database, and in each storm."""
DATABASES = ("PostgreSQL", "SQLite")
OLD_RELEASES = [dump for dump in DUMPS if dump.stem in ("1.0", "2.0")]


def run(quick: bool = False) -> None:
    """Print what survived on each database. Raises `AssertionError` if anything did not."""
    storms, kills, freezes = (1, 4, 1) if quick else (STORMS, KILLS, FREEZES)
    # Nothing here is timed, so storms run side by side, and one's freeze is another's turn.
    with ThreadPoolExecutor(3) as pool:
        blown = {
            name: [pool.submit(blow, name, kills, freezes) for _ in range(storms)]
            for name in DATABASES
        }
        upgraded = [pool.submit(upgrade, name, dump) for name in DATABASES for dump in OLD_RELEASES]
    for one in upgraded:
        print(one.result())
    for name, figures in blown.items():
        total = sum((one.result() for one in figures), Counter())
        print(f"On {name}, nothing answered was lost or doubled, and the audit is clean:")
        for what, number in sorted(total.items()):
            print(f"  {number:7,} {what}")


def blow(name: str, kills: int, freezes: int) -> Counter[str]:
    """Return the figures of a storm on a new site, and say at once how it ended."""
    try:
        if name == "SQLite":
            figures = storm.on_sqlite(kills, freezes)
        else:
            with Postgres() as postgres:
                figures = storm.on_postgresql(postgres, kills, freezes)
    except Exception as error:
        print(f"A storm on {name} FAILED: {error!r:.2000}", flush=True)
        raise
    print(f"A storm on {name} has passed: {dict(figures)}", flush=True)
    return figures


def upgrade(name: str, dump: Path) -> str:
    """Return what came of killing the upgrade of `dump` until it finished."""
    with Postgres() if name == "PostgreSQL" else nullcontext() as postgres:
        kills = upgrades.interrupt(dump, postgres)
    return f"The upgrade from {dump.stem} on {name} ends as if left alone, after {kills} kills."
