"""People, and the totals of their play."""

import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.db import models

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
    first_name = last_name = None  # type: ignore[assignment]

    REQUIRED_FIELDS: ClassVar[list[str]] = []
    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name = "player"

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Store the player, under the key that keeps names unique."""
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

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


class Tally(models.Model):
    """Running totals over finished rounds, so that no page has to add rounds up."""

    rounds = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    ties = models.PositiveIntegerField(default=0)
    blackjacks = models.PositiveIntegerField(default=0)
    net = models.BigIntegerField(default=0)
    run = models.IntegerField(default=0, help_text="Wins in a row, or losses if negative.")
    best_run = models.PositiveIntegerField(default=0)
    worst_run = models.PositiveIntegerField(default=0)
    ranked_rounds = models.PositiveIntegerField(default=0)
    ranked_net = models.BigIntegerField(default=0, help_text="A stake in play counts as lost.")

    COUNTS = ("rounds", "wins", "ties", "blackjacks", "net", "run", "best_run", "worst_run")
    RANKING = ("ranked_rounds", "ranked_net")

    class Meta:
        abstract = True

    @property
    def losses(self) -> int:
        """The rounds that lost chips."""
        return self.rounds - self.wins - self.ties

    def count(self, net: int, blackjack: bool) -> None:
        """Add a round that gained `net` chips, with a `blackjack` or not. A tie ends no run."""
        self.rounds += 1
        self.net += net
        self.blackjacks += blackjack
        if net > 0:
            self.wins += 1
            self.run = max(self.run, 0) + 1
        elif net < 0:
            self.run = min(self.run, 0) - 1
        else:
            self.ties += 1
        self.best_run = max(self.best_run, self.run)
        self.worst_run = max(self.worst_run, -self.run)


class Career(Tally):
    """All of one person's games. Records point here, so they outlive the account."""

    player = models.OneToOneField(Player, null=True, on_delete=models.SET_NULL)
    in_standings = models.BooleanField(default=True, help_text="The player's own choice.")
    barred = models.BooleanField(default=False, help_text="The account is suspended or deleted.")

    class Meta:
        indexes = [
            # It holds all that a rank depends on, so counting those above reads no row.
            models.Index(
                fields=["-ranked_net", "id", "ranked_rounds", "in_standings", "barred"],
                name="standings",
            )
        ]

    def __str__(self) -> str:
        return self.player.username if self.player else FORMER_PLAYER


class Allowance(models.Model):
    """How often something has been done lately. It is in the database so that workers share it."""

    key = models.CharField(max_length=100, unique=True)
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
