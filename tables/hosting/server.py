"""Starting the production server, after checking all that would stop it."""

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil
import segno
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import Server

from gameplay.rules import GAMES
from tables.common import network, platforms
from tables.common.decks import read_shoe
from tables.common.network import in_url
from tables.common.refusals import Refused
from tables.hosting import files, keys
from tables.hosting.worker import load_worker
from tables.languages import catalogues
from tables.push.notices import own_connection

MIGRATION_LOCK = 2121
EVERYWHERE = ("0.0.0.0", "::")
LARGE_BLOCK = 8 * 2**20
VOLUME = Path("/data")
"""The image's data folder."""


def serve(host: str, port: int, workers: int) -> None:
    """Migrate, and then serve on `host` and `port` with `workers` processes until stopped."""
    if workers > 1 and connection.vendor == "sqlite":
        raise CommandError("--workers above 1 needs PostgreSQL. Set DATABASE_URL, or use one.")
    if workers > 1 and platforms.WINDOWS:
        raise CommandError("On Windows the site serves from one process. Leave out --workers.")
    check_volume()
    if settings.STACKED_DECK:
        try:
            read_shoe(settings.STACKED_DECK, GAMES["house"].max_decks)
        except Refused as error:
            raise CommandError(f"BLACKJACK_STACKED_DECK: {error}") from None
    catalogues.compile_all()
    address = _free_address(host, port)
    urls = [f"http://{in_url(ip)}:{port}" for ip in network.reachable(address)]
    with sole_use():
        migrate()
        with closing(connection):
            keys.hand_to_workers()
        # Workers read their settings afresh. Friends on a network may know this machine by any
        # of its names, unless the host has said which is right.
        if address in EVERYWHERE:
            os.environ["BLACKJACK_HOSTS"] = "" if settings.PUBLIC_URL else "*"
        else:
            os.environ["BLACKJACK_HOSTS"] = f"{in_url(host)} {in_url(address)}"
        os.environ["BLACKJACK_NETWORK_URL"] = f"http://{in_url(address)}:{port}"
        # glibc would keep the 19 MB of a password's hash in every thread that has made one.
        for name in ("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"):
            os.environ.setdefault(name, str(LARGE_BLOCK))
        platforms.raise_file_limit(files.WANTED)
        greet(address, port, urls)  # Not its name: Django refuses one with an underscore.
        stopping = platforms.Stopping()
        server = Server(
            "blackjack_site.asgi:application",
            address=address,
            port=port,
            interface=Interfaces.ASGI,
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(
                header_read_timeout=3000 if files.are_scarce() else 30_000
            ),
            websockets=False,
            workers=workers,
            backlog=4096,
            backpressure=files.WANTED,  # The front has the queues, and the refusals.
            respawn_failed_workers=True,
            workers_kill_timeout=platforms.STOP_SECONDS,
            log_level=LogLevels.error,
            # Its own tracebacks go to the site's log, where secrets are blanked.
            log_dictconfig=settings.LOGGING | {"loggers": {"_granian": {"propagate": True}}},
        )
        server.on_startup(stopping.start_server)
        server.serve(target_loader=partial(load_worker, stopping), wrap_loader=False)
        if connection.vendor == "sqlite":
            # The last to close it folds its log in, so that a stopped site is one whole file.
            with suppress(DatabaseError), closing(connection):
                connection.ensure_connection()


def check_volume() -> None:
    """Refuse to keep the database on a container's own disk, which hosting platforms wipe."""
    if network.in_container() and connection.vendor == "sqlite" and settings.DATA_DIR == VOLUME:
        mounted = {Path(disk.mountpoint) for disk in psutil.disk_partitions(all=True)}
        if VOLUME not in mounted:
            raise CommandError(
                f"The site would be lost with this container, since {VOLUME} is not a volume. "
                "Mount one there, or set DATABASE_URL. For a trial that may be lost, "
                "set BLACKJACK_DATA_DIR=/tmp/trial."
            )


@contextmanager
def sole_use(file: Path | None = None) -> Iterator[None]:
    """Keep every other server, and any restore, away from the SQLite `file`, or the site's."""
    if not file and connection.vendor != "sqlite":
        yield
        return
    name = file or connection.settings_dict["NAME"]
    try:
        held = FileLock(f"{name}.lock", mode=0o600).acquire(timeout=2)
    except Timeout:
        raise CommandError(
            f"A server is already using {name}. Stop it first, or set BLACKJACK_DATA_DIR."
        ) from None
    with held:
        yield


def migrate() -> None:
    """Bring the schema up to date, one server at a time."""
    with _one_at_a_time():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    connection.close()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Make servers on one PostgreSQL take turns. Only a transaction's lock survives a pooler."""
    if connection.vendor != "postgresql":
        yield
        return
    connection.ensure_connection()  # So that an absent database is reported in Django's terms.
    with own_connection() as db, db.transaction():
        db.execute("SET LOCAL lock_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0")
        if not db.execute("SELECT pg_try_advisory_xact_lock(%s)", [MIGRATION_LOCK]).fetchone()[0]:
            print("Waiting for another server to bring the database up to date.", file=sys.stderr)
            db.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield


def _free_address(host: str, port: int) -> str:
    """Return the IP address of `host`, having checked that `port` is free there."""
    # granian shares a port with any other granian, so it would not notice one by itself.
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0].rstrip(".")
        raise CommandError(
            f"Cannot listen on {host} port {port}: {cause}. Choose another --port or --host."
        ) from None


def greet(address: str, port: int, urls: list[str]) -> None:
    """Print where to open the site: here, and at the best of `urls` from other machines."""
    here = "127.0.0.1" if address in EVERYWHERE else in_url(address)
    print(f"Blackjack is at http://{here}:{port}/")
    if settings.PUBLIC_URL:
        print(f"Players open {settings.PUBLIC_URL.geturl()}/")
    elif urls:
        print(f"Friends on this network open {urls[0]}/ or scan this:")
        segno.make_qr(f"{urls[0]}/").terminal(compact=sys.stdout.encoding.lower() == "utf-8")
        if urls[1:]:
            print(f"This machine is also at {', '.join(urls[1:])}.")
        if advice := platforms.network_advice():
            print(advice)
    elif network.in_container():
        print("For invitations, set BLACKJACK_URL to the address that players open.")
    elif address in EVERYWHERE:
        print("This machine is on no network, so friends cannot reach it yet.")
    if files.are_scarce():
        limit = platforms.file_limit()
        print(f"Only {limit:,} files may be open. For a crowd, raise `ulimit -Hn`.")
    database = f"the {connection.display_name} database {connection.settings_dict['NAME']}"
    print(f"Its data is in {database}. Press Ctrl-C to stop.", flush=True)
