"""Copying a SQLite site to a file and back."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from tables.hosting.server import sole_use


def back_up(target: Path) -> None:
    """Write the database, as it is at one moment, to the new file `target`."""
    database = _database("pg_dump")
    if target.exists():
        raise CommandError(f"{target} already exists, and is left as it is. Choose a new name.")
    if not connection.introspection.table_names():
        raise CommandError(f"There is no site in {database} yet. Check BLACKJACK_DATA_DIR.")
    _copy(database, target)


def restore(source: Path, replace: bool) -> Path | None:
    """Make `source` the database. With `replace`, set present data aside and return where."""
    database, kept = _database("pg_restore"), None
    _check(source)
    if source.samefile(database):
        raise CommandError(f"{source} is the site's own database, not a backup of it.")
    with sole_use():
        occupied = _holds_data(database)
        if occupied and not replace:
            raise CommandError(
                f"{database} already holds data. Add --replace to set it aside and restore."
            )
        incoming = database.with_name(f"{database.name}.incoming")
        _copy(source, incoming)
        if occupied:
            kept = database.with_name(f"replaced-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
        # The old file is moved rather than copied, since it may be too damaged to read.
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{database}{suffix}")).exists():
                part.rename(f"{kept}{suffix}") if kept else part.unlink()
        incoming.rename(database)
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    return kept


def _database(instead: str) -> Path:
    if connection.vendor != "sqlite":
        raise CommandError(f"This site is on PostgreSQL: use {instead}. See docs/hosting.md.")
    return Path(connection.settings_dict["NAME"])


def _open(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True, timeout=30))


def _copy(source: Path, target: Path) -> None:
    """Copy the database `source`. `target` appears whole or not at all, for its owner alone."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            with _open(source) as original, closing(sqlite3.connect(draft)) as copy:
                original.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # One file, with no sidecars.
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot write {target}: {getattr(error, 'strerror', error)}.") from None


def _check(file: Path) -> None:
    """Refuse a `file` that is not a sound backup which this version can open."""
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    try:
        with _open(file) as backup:
            applied = set(backup.execute("SELECT app, name FROM django_migrations"))
            backup.execute("SELECT 1 FROM tables_table LIMIT 1")
            sound = backup.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            sound &= not backup.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.Error as error:
        raise CommandError(f"{file} is not a sound backup of this site: {error}.") from None
    if not sound:
        raise CommandError(f"{file} is damaged. Try an earlier backup.")
    known = MigrationLoader(None).disk_migrations
    if any(app == "tables" and (app, name) not in known for app, name in applied):
        raise CommandError(f"{file} is from a newer version of the site. Upgrade first.")


def _holds_data(database: Path) -> bool:
    """Return whether anyone has signed up or played. A file that cannot be read may say so."""
    query = "SELECT 1 FROM tables_player UNION ALL SELECT 1 FROM tables_table LIMIT 1"
    try:
        with _open(database) as present:
            return bool(present.execute(query).fetchone())
    except sqlite3.Error:
        return database.stat().st_size > 0
