"""Each player's stay at a table. Pages call it their game."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from gameplay.rules import STARTING_CHIPS
from tables.models.careers import Career, RunningTotals
from tables.models.tables import Table

__all__ = ["UNPOSTED", "Ending", "Sitting"]

UNPOSTED = Q(posted__lt=F("rounds")) | ~Q(posted_net=F("ranked_net"))
"""True of a sitting that is ahead of its career's totals."""


class Ending(models.TextChoices):
    """Why a sitting ended."""

    LEFT = "left"
    BROKE = "broke"
    IDLE = "idle", "Away too long"
    REMOVED = "removed", "Removed by the host"
    CLOSED = "closed", "Closed by an admin"
    FINISHED = "finished", "Contest finished"


class Sitting(RunningTotals):
    """One player's stay at a table, and the account of their chips there."""

    table = models.ForeignKey(Table, on_delete=models.PROTECT, related_name="sittings")
    career = models.ForeignKey(Career, on_delete=models.PROTECT, related_name="sittings")
    seat = models.PositiveSmallIntegerField()
    chips = models.PositiveBigIntegerField(default=STARTING_CHIPS)
    stake = models.PositiveBigIntegerField(default=0)
    ranked = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)
    graded = models.PositiveIntegerField(default=0, help_text="Rounds that the coach has graded.")
    posted = models.PositiveIntegerField(default=0, help_text="Rounds that its career has.")
    posted_net = models.BigIntegerField(default=0, help_text="`ranked_net`, as its career has it.")

    class Meta:
        verbose_name = "game"
        indexes = [
            models.Index(fields=["id"], condition=Q(graded__lt=F("rounds")), name="ungraded"),
            models.Index(fields=["career"], condition=UNPOSTED, name="unposted"),
            # For the admin's filter. Only the move that ends a sitting writes to it.
            models.Index(fields=["ending", "id"], name="by_ending"),
            # The lobby asks for a player's open games, and for their stays at each of some tables.
            models.Index(fields=["career", "ended_at"], name="open_games"),
            models.Index(fields=["career", "table"], name="stays"),
        ]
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
