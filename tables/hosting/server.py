"""Starting the production server, after checking all that would stop it."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import FileLock, Timeout
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from gameplay import InvalidCards
from gameplay.rules import GAMES
from tables.common.decks import read_shoe
from tables.hosting.worker import load_worker

THREADS = 4
"""For each worker, and so also its connections. More only contend for the interpreter."""
MIGRATION_LOCK = 21
EVERYWHERE = ("0.0.0.0", "::")
LARGE_BLOCK = 8 * 2**20


def serve(host: str, port: int, workers: int) -> None:
    """Migrate, and then serve on `host` and `port` with `workers` processes until stopped."""
    if workers > 1 and connection.vendor == "sqlite":
        raise CommandError("--workers above 1 needs PostgreSQL. Set DATABASE_URL, or use one.")
    if settings.STACKED_DECK:
        try:
            read_shoe(settings.STACKED_DECK, GAMES["house"].max_decks)
        except InvalidCards as error:
            raise CommandError(f"BLACKJACK_STACKED_DECK: {error}") from None
    address = _free_address(host, port)
    with sole_use():
        migrate()
        # Workers read their settings afresh. Friends on a network may know this machine by any
        # of its names, unless the host has said which is right.
        if address in EVERYWHERE:
            os.environ["BLACKJACK_HOSTS"] = "" if settings.PUBLIC_URL else "*"
        else:
            os.environ["BLACKJACK_HOSTS"] = f"{_in_url(host)} {_in_url(address)}"
        # glibc would keep the 19 MB of a password's hash in every thread that has made one.
        for name in ("MALLOC_MMAP_THRESHOLD_", "MALLOC_TRIM_THRESHOLD_"):
            os.environ.setdefault(name, str(LARGE_BLOCK))
        print(_greeting(host, port), flush=True)
        Server(
            "blackjack_site.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            http=HTTPModes.http1,
            websockets=False,
            workers=workers,
            blocking_threads=THREADS,
            blocking_threads_idle_timeout=600,
            backpressure=2048,
            respawn_failed_workers=True,
            workers_kill_timeout=15,
            log_level=LogLevels.error,
        ).serve(target_loader=load_worker, wrap_loader=False)


@contextmanager
def sole_use() -> Iterator[None]:
    """Keep every other server, and any restore, away from a SQLite database."""
    if connection.vendor != "sqlite":
        yield
        return
    name = connection.settings_dict["NAME"]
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
    if connection.vendor == "postgresql":
        connection.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    call_command("clearsessions")
    connection.close()  # Which also lets go of the advisory lock.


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


def _greeting(host: str, port: int) -> str:
    """Return where to open the site."""
    lines = [
        f"Blackjack is at http://{'127.0.0.1' if host in EVERYWHERE else _in_url(host)}:{port}/"
    ]
    if settings.PUBLIC_URL:
        lines.append(f"Players open {settings.PUBLIC_URL.geturl()}/")
    elif host in EVERYWHERE:
        lines.append(f"Friends open http://{socket.gethostname()}:{port}/ or this machine's IP.")
    database = f"the {connection.display_name} database {connection.settings_dict['NAME']}"
    return "\n".join([*lines, f"Its data is in {database}. Press Ctrl-C to stop."])


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
