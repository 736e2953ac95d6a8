"""People."""

import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.db import models

__all__ = ["Player"]

MAX_NAME = 30
FORMER_PLAYER = "A former player"
"""Stands for a deleted account. Nobody can take it, since names have no spaces."""


def name_key(name: str) -> str:
    """Return what every spelling of `name` has in common. SQLite can fold only ASCII letters."""
    return unicodedata.normalize("NFKC", name).casefold()


class PlayerManager(UserManager["Player"]):
    """Finds players by name, whatever the letter case."""

    def get_by_natural_key(self, username: str | None) -> "Player":
        """Return the player called `username`."""
        return self.get(name_key=name_key(username or ""))


class Player(AbstractUser):
    """An account. Deleting it leaves its `Career` behind, with no name."""

    username = models.CharField(
        "name",
        max_length=MAX_NAME,
        unique=True,
        validators=[
            UnicodeUsernameValidator(
                message="A name can have letters, digits and . _ - + @ but no spaces."
            )
        ],
        error_messages={"unique": "That name is taken."},
    )
    name_key = models.CharField(max_length=4 * MAX_NAME, unique=True, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    first_name = last_name = None  # type: ignore[assignment]

    REQUIRED_FIELDS: ClassVar[list[str]] = []
    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = "player"

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Store the player, under the key that keeps names unique."""
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        """What pages call this player."""
        return self.username

    def clean(self) -> None:
        """Refuse a name that differs from another player's only in letter case."""
        super().clean()
        # A form that has refused the name already leaves none here.
        if Player.objects.filter(name_key=name_key(self.username or "")).exclude(pk=self.pk):
            raise ValidationError({"username": "That name is taken."})

    def get_full_name(self) -> str:
        """Return the only name that a player has."""
        return self.username

    get_short_name = get_full_name
