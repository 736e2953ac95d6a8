"""A scratch PostgreSQL on loopback.

`python -m tests.support.postgres COMMAND` runs COMMAND with TEST_DATABASE_URL naming one.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path

from tests.support.server import free_port

INITDB = shutil.which("initdb") or max(
    Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
)


class Postgres:
    def __init__(self, settings=""):
        self.settings = settings

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="blackjack-postgres-"))
        self.port = free_port()
        self.numbers = count(1)
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-D", "data", "-U", "dealer", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' {self.settings}"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def crash(self):
        """Stop at once, with no checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate")

    def new_database(self):
        name = f"blackjack{next(self.numbers)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "dealer", name)
        return f"postgres://dealer@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *args):
        command = [Path(INITDB).resolve().with_name(program), *args]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    # A test's rows are never committed. Autovacuum would call its tables empty, and plan for that.
    # Nothing crashes this server, so it need not wait for the disk.
    with Postgres("-c autovacuum=off -c fsync=off") as server:
        env = os.environ | {"TEST_DATABASE_URL": server.new_database()}
        sys.exit(subprocess.run(sys.argv[1:], env=env).returncode)
