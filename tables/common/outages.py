"""Why the database cannot be used, in words that tell a host what to put right."""

import errno
from enum import Enum

from django.db import DatabaseError, InterfaceError, OperationalError
from django.utils.translation import gettext_noop


class Cause(Enum):
    """What stands in the way. Each value is a sentence for a page or a terminal."""

    LOCKED = gettext_noop("The database is locked by another program.")
    FULL = gettext_noop("The server's disk is full, or cannot be written to.")
    READ_ONLY = gettext_noop("The database is read-only.")
    FILES = gettext_noop("The server cannot open a file: too many may be open.")
    DAMAGED = gettext_noop("The database is damaged.")
    UNMIGRATED = gettext_noop("The database lacks a table or a column: run the command `migrate`.")
    ABSENT = gettext_noop("The site cannot use its database just now.")


# The starts of SQLite's names for its errors, of PostgreSQL's codes, and of the system's names.
_CODES = {
    Cause.LOCKED: ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40P01"),
    Cause.FULL: (
        *("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_FSYNC"),
        *("53100", "ENOSPC", "EDQUOT", "EFBIG"),
    ),
    Cause.READ_ONLY: ("SQLITE_READONLY", "25006", "EROFS"),
    Cause.FILES: ("SQLITE_CANTOPEN", "EMFILE", "ENFILE"),
    Cause.DAMAGED: ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX001", "XX002"),
    Cause.UNMIGRATED: ("42P01", "42703"),
    Cause.ABSENT: ("25P03",),  # It has hung up on a server that froze in mid-transaction.
}


def cause(error: BaseException | None) -> Cause | None:
    """Return the outage behind `error`, or `None` if it is a fault of another kind."""
    if isinstance(error, OSError):
        code = errno.errorcode.get(error.errno or 0, "")
    elif isinstance(error, DatabaseError | InterfaceError):
        driver = error.__cause__ or error
        code = getattr(driver, "sqlite_errorname", "") or getattr(driver, "sqlstate", "") or ""
        if code == "SQLITE_ERROR" and str(error).startswith(("no such table", "no such column")):
            return Cause.UNMIGRATED
    else:
        return None
    otherwise = Cause.ABSENT if isinstance(error, OperationalError | InterfaceError) else None
    return next((cause for cause, codes in _CODES.items() if code.startswith(codes)), otherwise)
