"""The two kinds of transaction: a short write, and a long read of one moment."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite

QUEUE_SECONDS = 5

_sqlite_writer = threading.Lock()


@contextmanager
def writing() -> Iterator[None]:
    """Run a block as one transaction."""
    db = transaction.get_connection()
    # SQLite has waiting writers sleep and retry. A lock hands over the moment that it is free.
    queue = db.vendor == "sqlite" and not db.in_atomic_block
    if queue and not _sqlite_writer.acquire(timeout=QUEUE_SECONDS):
        raise OperationalError("database is locked")
    try:
        with transaction.atomic():
            yield
    finally:
        if queue:
            _sqlite_writer.release()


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
