"""The two kinds of transaction: a short write, and a long read of one moment."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import transaction
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite

_sqlite_writer = threading.Lock()


@contextmanager
def writing() -> Iterator[None]:
    """Run a block as one transaction."""
    db = transaction.get_connection()
    # SQLite has waiting writers sleep and retry. A lock hands over the moment that it is free.
    queue = db.vendor == "sqlite" and not db.in_atomic_block
    with _sqlite_writer if queue else nullcontext(), transaction.atomic():
        yield


@contextmanager
def snapshot() -> Iterator[None]:
    """Run a block whose reads all see the same moment, and hold up no move."""
    db = transaction.get_connection()
    if db.in_atomic_block:
        yield
        return
    with db.cursor() as cursor:
        # Not atomic(), which takes SQLite's write lock.
        cursor.execute(
            "BEGIN DEFERRED" if isinstance(db, SQLite) else "BEGIN ISOLATION LEVEL REPEATABLE READ"
        )
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
