"""A stream lasts no longer than the login with which it was opened."""

from collections.abc import Collection
from typing import Any, NamedTuple, Self

from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from tables.models import Player
from tables.push.notices import announce


class Login(NamedTuple):
    """What Django's checks found true of a request, and must stay true."""

    session_key: str | None
    player_id: int
    password_hash: str

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        """Return the login of `request`, or `None` for a stranger's."""
        if not isinstance(player := request.user, Player):
            return None
        return cls(request.session.session_key, player.pk, player.password)

    @property
    def channel(self) -> str:
        """A notice here ends the player's streams. Their pages ask again, and are judged anew."""
        return f"player:{self.player_id}"


def lapsed(logins: Collection[Login]) -> set[Login]:
    """Return those of `logins` that no longer hold."""
    sessions = Session.objects.filter(
        pk__in={login.session_key for login in logins}, expire_date__gt=timezone.now()
    )
    players = Player.objects.filter(pk__in={login.player_id for login in logins}, is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    hashes = dict(players.values_list("pk", "password"))
    return {
        login
        for login in logins
        if login.session_key not in keys or hashes.get(login.player_id) != login.password_hash
    }


def end_streams(player_id: int) -> None:
    """End a player's streams at once. Saving them does so by itself, but `update()` does not."""
    announce(f"player:{player_id}")


@receiver([post_save, post_delete], sender=Player)
def _account_changed(
    instance: Player, created: bool = False, update_fields: Any = None, **_: Any
) -> None:
    if not created and (update_fields is None or {"password", "is_active"} & update_fields):
        end_streams(instance.pk)


@receiver(user_logged_out)
def _logged_out(user: Player | None, **_: Any) -> None:
    if user and user.pk:
        end_streams(user.pk)
