"""Tables, and the games that players have at them."""

import secrets
from functools import lru_cache

from django.db import models
from django.db.models import Q
from django.utils import timezone

from gameplay import Rules
from gameplay.rules import STARTING_CHIPS
from tables.models.players import Career, Player, Tally

_rules = lru_cache(maxsize=256)(Rules.named)


def new_token() -> str:
    """Return an address that cannot be guessed."""
    return secrets.token_hex(16)


class Table(models.Model):
    """A table's rules and its whole present state, in one row so that one read is consistent.

    `state` holds the shoe's order and the face-down card. The admin has no way to this model, and
    it has no check constraint, since PostgreSQL would quote the failing row in the log.
    """

    token = models.CharField(max_length=32, unique=True, default=new_token)
    host = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")
    kind = models.CharField(max_length=10, help_text="The name of the game.")
    decks = models.PositiveSmallIntegerField()
    hit_soft_17 = models.BooleanField(default=False)
    split = models.BooleanField(default=False)
    surrender = models.BooleanField(default=False)
    max_bet = models.PositiveSmallIntegerField(null=True)
    cut_card = models.PositiveSmallIntegerField(null=True)
    seats = models.PositiveSmallIntegerField(default=1)
    turn_seconds = models.PositiveSmallIntegerField(default=30)
    stacked = models.BooleanField(default=False)
    listed = models.BooleanField(default=False)

    state = models.TextField(help_text="JSON: see LiveTable.")
    version = models.PositiveIntegerField(default=0, help_text="Goes up with every change.")
    seated = models.PositiveSmallIntegerField(default=0)
    deadline = models.DateTimeField(null=True)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["-active_at"], condition=Q(listed=True), name="listed")]

    def __str__(self) -> str:
        return f"{self.kind.title()} table {self.pk}"

    @property
    def url(self) -> str:
        """The table's invitation. As `get_absolute_url`, the admin would hand it to any staff."""
        return f"/tables/{self.token}/"

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return _rules(
            self.kind,
            decks=self.decks,
            hit_soft_17=self.hit_soft_17,
            split=self.split,
            surrender=self.surrender,
            max_bet=self.max_bet,
            cut_card=self.cut_card,
        )

    @property
    def shared(self) -> bool:
        """Whether others may watch and sit down."""
        return self.seats > 1


class Ending(models.TextChoices):
    """Why a game ended."""

    LEFT = "left"
    BROKE = "broke"
    IDLE = "idle", "Away too long"
    REMOVED = "removed", "Removed by the host"
    CLOSED = "closed", "Closed by an admin"


class Game(Tally):
    """One player's stay at a table, and the account of their chips there."""

    table = models.ForeignKey(Table, on_delete=models.PROTECT, related_name="games")
    career = models.ForeignKey(Career, on_delete=models.PROTECT, related_name="games")
    seat = models.PositiveSmallIntegerField()
    chips = models.PositiveBigIntegerField(default=STARTING_CHIPS)
    stake = models.PositiveBigIntegerField(default=0)
    ranked = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "seat"], condition=Q(ended_at=None), name="one_player_a_seat"
            ),
            models.UniqueConstraint(
                fields=["career", "table"], condition=Q(ended_at=None), name="one_seat_a_player"
            ),
            models.CheckConstraint(
                condition=Q(ended_at=None) | Q(stake=0), name="no_stake_left_behind"
            ),
        ]

    def __str__(self) -> str:
        return f"Game {self.pk}"
