"""People: those with an account, and guests."""

from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy

from tables.models.names import (
    FORMER_PLAYER,
    MAX_KEY,
    MAX_NAME,
    NAMELESS_GUEST,
    caseless,
    marked,
    name_key,
    person,
    tidy_name,
    validate_account_name,
)

__all__ = ["FORMER_PLAYER", "MAX_NAME", "Guest", "Player", "name_key"]

NAME_TAKEN = gettext_lazy("That name is taken.")
GUEST_KEPT = timedelta(days=30)
"""How long a guest may stay away."""


class PlayerManager(UserManager["Player"]):
    """Finds accounts by name, whatever the letter case."""

    def called(self, name: str) -> "Player | None":
        """Return the account called `name`, if there is one."""
        # Some old accounts differ only in the dot on an i. Each is found by its own spelling.
        keys = [caseless(name), name_key(name)]
        found = self.filter(name_key__in=keys, is_guest=False)
        return min(found, key=lambda player: keys.index(player.name_key), default=None)

    def get_by_natural_key(self, username: str | None) -> "Player":
        """Return the account called `username`."""
        if player := self.called(username or ""):
            return player
        raise self.model.DoesNotExist


class Player(AbstractUser):
    """An account, or a guest. Deleting it leaves its `Career` behind, with no name.

    A guest has no password, and a random `username` that is never shown.
    """

    username = models.CharField(
        gettext_lazy("name"),
        max_length=MAX_NAME,
        unique=True,
        validators=[validate_account_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = models.CharField(max_length=MAX_KEY, unique=True, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    guest_name = models.CharField(max_length=MAX_NAME, blank=True, editable=False)
    seen_at = models.DateTimeField("last seen", null=True, editable=False)
    joined_from = models.CharField(max_length=16, blank=True, editable=False)
    """While they are new, a digest of their address, by which they take turns at heavy work."""
    language = models.CharField(max_length=15, blank=True, editable=False)
    """The one that they chose, if any."""
    first_name = last_name = None  # type: ignore[assignment]

    REQUIRED_FIELDS: ClassVar[list[str]] = []
    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = "player"
        indexes = [
            models.Index(fields=["seen_at"], condition=Q(is_guest=True), name="guests"),
            models.Index(fields=["id"], condition=Q(is_active=False), name="suspended"),
            models.Index(fields=["id"], condition=Q(is_staff=True), name="staff"),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Store the player, under the key that keeps names unique."""
        self.name_key = self._key()
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        """What pages call this player. A guest's is marked, so that it passes for no account's."""
        return marked(self.guest_name, True) if self.guest_name else person(self.plain_name)

    @property
    def plain_name(self) -> str:
        """The name as tables store it, unmarked. A guest who has given none goes by a number."""
        if self.is_guest:
            return self.guest_name or NAMELESS_GUEST.format(number=self.pk)
        return self.username

    @property
    def is_managed(self) -> bool:
        """Whether the hosts of a group hold this player's login, and give them their name."""
        return self.is_guest and self.memberships.filter(managed=True).exists()

    @property
    def has_card(self) -> bool:
        """Whether this is a guest who can log in again by a card."""
        return self.is_guest and hasattr(self, "login_card")

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        """Return `username` as it is stored. Django would take some Thai and Lao vowels apart."""
        return tidy_name(username) if isinstance(username, str) else username

    def clean(self) -> None:
        """Refuse a name that differs from another player's only in letter case."""
        super().clean()
        if Player.objects.filter(name_key=self._key()).exclude(pk=self.pk):
            raise ValidationError({"username": NAME_TAKEN})

    def get_full_name(self) -> str:
        """Return the only name that a player has."""
        return self.name

    get_short_name = get_full_name

    def _key(self) -> str:
        """Return the key of the name. An old account with a twin keeps the one that it has."""
        name = self.username or ""  # A form that has refused the name leaves none here.
        return self.name_key if self.name_key == caseless(name) else name_key(name)


class Guest(Player):
    """A player with no password, as the admin lists them."""

    class Meta:
        proxy = True
