"""Django's session store, login backend and hasher, tuned for a busy table."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from tables import rows
from tables.models import Player


class SessionStore(db.SessionStore):
    """Database sessions, read with a prepared query."""

    def _get_session_from_db(self) -> Session | None:
        try:
            session = rows.fetch(Session, "session_key", self.session_key)
            if session.expire_date > timezone.now():
                return session
        except Session.DoesNotExist:
            pass
        self._session_key = None
        return None

    def _validate_session_key(self, key: str | None) -> bool:
        # PostgreSQL refuses a NUL, which a mangled cookie may hold.
        return bool(key and len(key) >= 8 and key.isalnum())


class PlayerBackend(ModelBackend):
    """Finds a session's player with a prepared query."""

    def get_user(self, user_id: Any) -> Player | None:
        """Return the player whose key is `user_id`, unless they are deleted or suspended."""
        try:
            player = rows.fetch(Player, "id", user_id)
        except Player.DoesNotExist:
            return None
        return player if self.user_can_authenticate(player) else None


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id with 19 MiB a hash. At Django's 100 MiB, a class logging in would swamp a server."""

    memory_cost = 19 * 1024
    time_cost = 3
    parallelism = 1
