"""`migrate`: Django's own, made safe to kill part-way through an upgrade."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations import Migration
from django.db.migrations.loader import MigrationLoader

OTHER_JOBS = ("app_label", "check_unapplied", "fake", "fake_initial", "plan", "prune")


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        steps = [] if any(options[name] for name in OTHER_JOBS) else _upgrade()
        for number, step in enumerate(steps, 1):
            # Whatever the verbosity, since a large site waits a minute for this at its start.
            self.stderr.write(f"Upgrading the database: step {number} of {len(steps)}.", str)
            only = {"app_label": step.app_label, "migration_name": step.name, "verbosity": 0}
            # Django commits a migration that makes an index, and only then notes it as applied.
            # Killed in between, it would fail at every later start.
            with _one_transaction() if step.atomic else nullcontext():
                super().handle(*args, **options | only | {"skip_checks": True})
        super().handle(*args, **options)


def _upgrade() -> list[Migration]:
    """Return the migrations that a site made by an earlier version lacks, in order."""
    loader = MigrationLoader(connection)
    ours = sorted(key for key in loader.disk_migrations if key[0] == "tables")
    missing = [key for key in ours if key not in loader.applied_migrations]
    return [] if missing == ours else [loader.disk_migrations[key] for key in missing]


@contextmanager
def _one_transaction() -> Iterator[None]:
    """Run a block as one transaction in which the schema can be changed."""
    # SQLite rebuilds tables with its foreign keys off, which it cannot switch in a transaction.
    sqlite = connection.vendor == "sqlite"
    if sqlite:
        connection.cursor().execute("PRAGMA foreign_keys = OFF")
    try:
        with transaction.atomic():
            yield
    finally:
        if sqlite:
            connection.cursor().execute("PRAGMA foreign_keys = ON")
