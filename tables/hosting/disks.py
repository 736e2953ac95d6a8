"""Whether a disk will take more. SQLite says only "disk I/O error" of one that will not."""

import tempfile
from pathlib import Path

from django.db import connection

ROOM = 2**20
"""Bytes: many times what a move writes."""


def refusal(folder: Path) -> str | None:
    """Return why nothing more can be written in `folder`, in the system's words, or `None`."""
    try:
        # A real write, since a quota or a read-only mount does not show in the free space.
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(ROOM))
    except OSError as error:
        return error.strerror
    return None


def database_refusal() -> str | None:
    """Return the `refusal` of the SQLite database's folder. PostgreSQL speaks for its own disk."""
    if connection.vendor != "sqlite":
        return None
    return refusal(Path(connection.settings_dict["NAME"]).parent)
