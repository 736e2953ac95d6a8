"""The real site in a process of its own, on loopback and a scratch folder."""

import getpass
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from urllib.request import urlopen

import django
import psutil
from filelock import FileLock

from tables.common.platforms import WINDOWS
from tests.support.cases import ROOT, suited

PASSWORD = "felt-and-brass-21"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=30):
    """Wait for `check` to return something true, and return that."""
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, "it never came true"
        time.sleep(0.05)
    return result


@cache
def migrated_database():
    """An empty SQLite site. It is made once for these migrations, and kept between runs."""
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("tables/migrations/*.py"))]
    digest = sha256(b"".join(map(Path.read_bytes, sources)) + django.__version__.encode())
    folder = Path(tempfile.gettempdir(), f"blackjack-{getpass.getuser()}-{digest.hexdigest()[:16]}")
    site = Site(folder)
    with FileLock(folder / "lock"):
        if not (folder / "done").exists():
            shutil.rmtree(site.database.parent, ignore_errors=True)
            made = site.run("migrate")
            assert made.returncode == 0, made.stderr
            (folder / "done").touch()
    return site.database


class Site:
    def __init__(self, folder, stacked=False, command=None, blank=False, **env):
        """Unless `blank`, a first start on SQLite finds its database migrated already."""
        self.blank = blank or bool({"DATABASE_URL", "BLACKJACK_DATA_DIR"} & set(env))
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.command = command or [sys.executable, str(ROOT / "manage.py")]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "server.log"
        self.database = self.folder / "data/blackjack.sqlite3"
        ours = ("BLACKJACK_", "DJANGO_", "DATABASE_URL")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        self.env |= {"BLACKJACK_DATA_DIR": str(self.folder / "data")} | env
        self.process = None
        if stacked:
            self.env["BLACKJACK_STACKED_DECK"] = str(self.folder / "deck.txt")
            self.stack("A")

    def stack(self, ranks):
        """Set the cards that the next table opened will deal."""
        (self.folder / "deck.txt").write_text(suited(ranks))

    def stack_contests(self, ranks):
        """Bring cards to the top of each undealt Chips table, which takes no deck file."""
        top = suited(ranks).split()
        undealt = "contest_id AND seats > 1 AND state ->> '$.engine.round' = 0"
        with closing(sqlite3.connect(self.database, timeout=30)) as db, db:
            query = f"SELECT id, state ->> '$.engine.shoe' FROM tables_table WHERE {undealt}"
            for key, shoe in db.execute(query).fetchall():
                rest = (Counter(shoe.split()) - Counter(top)).elements()
                cards = " ".join([*rest, *reversed(top)])  # It is dealt from the end.
                change = "state = json_set(state, '$.engine.shoe', ?)"
                db.execute(f"UPDATE tables_table SET {change} WHERE id = ?", [cards, key])

    def run(self, *args, input=None, timeout=900, **env):
        return subprocess.run(
            [*self.command, *map(str, args)],
            env=self.env | env,
            cwd=self.folder,
            input=input,
            text=True,
            capture_output=True,
            timeout=timeout,
        )

    def add_admin(self, name="admin"):
        made = self.prepare().run(
            "createsuperuser", "--noinput", "--username", name, DJANGO_SUPERUSER_PASSWORD=PASSWORD
        )
        assert made.returncode == 0, made.stderr

    def prepare(self):
        if not (self.blank or self.database.exists()):
            self.database.parent.mkdir(mode=0o700, exist_ok=True)
            shutil.copy(migrated_database(), self.database)
        return self

    def start(self, *options):
        return self.launch("serve", "--port", self.port, *options)

    def launch(self, *args):
        self.prepare()
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, *map(str, args)],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        give_up = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < give_up:
            with suppress(OSError), urlopen(f"{self.url}/healthz", timeout=10):
                return self
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The site did not start:\n{self.log.read_text()}")

    def processes(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def stop(self, how=signal.SIGINT, timeout=30):
        """Signal the server and its workers, as a terminal would, and return its exit code."""
        if WINDOWS:  # Its Ctrl-C goes to a whole console, so tests of a clean stop skip there.
            self.kill()
        else:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, how)
        return self.process.wait(timeout)

    def kill(self):
        """End the server and its workers at once, as a power cut would."""
        if not WINDOWS:
            self.stop(signal.SIGKILL)
        elif self.process.poll() is None:
            processes = self.processes()
            for process in processes:
                with suppress(psutil.Error):
                    process.kill()
            psutil.wait_procs(processes, timeout=30)
            self.process.wait(30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class LuckySite(Site):
    """One that always deals the same cards, so that no check of a page passes by chance."""

    def __init__(self, folder, **options):
        settings = {"DJANGO_SETTINGS_MODULE": "tests.support.lucky_settings"}
        super().__init__(folder, **settings | options)


@contextmanager
def scratch_site(**options):
    """Yield a site that has not been started, and remove it afterwards."""
    with tempfile.TemporaryDirectory(prefix="blackjack-scratch-") as folder:
        site = Site(folder, **options)
        try:
            yield site
        finally:
            if site.process:
                site.kill()
