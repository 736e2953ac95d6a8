"""The real site in a process of its own, on loopback and a scratch folder."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import psutil

from tests.support.cases import ROOT, suited

PASSWORD = "felt-and-brass-21"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Site:
    def __init__(self, folder, stacked=False, command=None, **env):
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
        made = self.run(
            "createsuperuser", "--noinput", "--username", name, DJANGO_SUPERUSER_PASSWORD=PASSWORD
        )
        assert made.returncode == 0, made.stderr

    def start(self, *options):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *options],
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
            time.sleep(0.02)
        self.stop(signal.SIGKILL)
        raise RuntimeError(f"The site did not start:\n{self.log.read_text()}")

    def processes(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def stop(self, how=signal.SIGINT):
        """Signal the server and its workers, as a terminal would, and return its exit code."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, how)
        return self.process.wait(30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
