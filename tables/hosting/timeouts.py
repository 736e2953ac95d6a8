"""How long a server lets PostgreSQL wait. By default it would wait for ever."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

LOCK_SECONDS = 3
"""A move gives up on a row that another connection holds."""
IDLE_SECONDS = 15
"""A transaction whose server has frozen or vanished is ended, which frees its rows."""


def set_timeouts(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Limit the waits of a new `connection`. As options of the connection, poolers refuse them."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('lock_timeout', %s, false),"
                " set_config('idle_in_transaction_session_timeout', %s, false)",
                [f"{LOCK_SECONDS}s", f"{IDLE_SECONDS}s"],
            )
