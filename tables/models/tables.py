"""Tables."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from gameplay.rules import STARTING_CHIPS
from tables.models.venues import Venue

__all__ = ["Table"]


class Table(Venue):
    """A table's rules and its whole present state, in one row so that one read is consistent.

    `state` holds the shoe's order and the face-down card. The admin has no way to this model, and
    it has no check constraint, since PostgreSQL would quote the failing row in the log.
    """

    seats = models.PositiveSmallIntegerField(default=1, help_text="For people.")
    neighbours = models.PositiveSmallIntegerField(default=0, help_text="Computer players.")
    turn_seconds = models.PositiveSmallIntegerField(default=30)
    starting_chips = models.PositiveIntegerField(default=STARTING_CHIPS)
    stacked = models.BooleanField(default=False)
    listed = models.BooleanField(default=False)
    lesson = models.CharField(max_length=20, blank=True, help_text="The guided hands dealt here.")
    practice = models.BooleanField(default=False, help_text="It runs a plan, for no standing.")
    contest = models.ForeignKey(
        "Contest", null=True, on_delete=models.PROTECT, related_name="tables"
    )
    first = models.ForeignKey(
        "self",
        null=True,
        on_delete=models.PROTECT,
        related_name="+",
        help_text="If Same again opened it: the table that its people began at.",
    )

    state = models.TextField(help_text="JSON: see TableState.")
    seated = models.PositiveSmallIntegerField(default=0)
    deadline = models.DateTimeField(null=True)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["-active_at"], condition=Q(listed=True), name="listed"),
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="timed"),
            models.Index(fields=["host"], condition=Q(lesson__gt=""), name="guided"),
            models.Index(
                fields=["active_at"], condition=Q(seats__gt=1, seated__gt=0), name="occupied"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game.title()} table {self.pk}"

    @property
    def url(self) -> str:
        """The table's invitation. As `get_absolute_url`, the admin would hand it to any staff."""
        return f"/tables/{self.token}/"

    @property
    def screen_url(self) -> str:
        """The address of its view for a TV."""
        return f"{self.url}tv/"

    @property
    def closed(self) -> bool:
        """Whether everyone has left. One that waits for its first player has a code."""
        return not (self.seated or self.code)

    @property
    def in_standings(self) -> bool:
        """Whether play here can count for any of the site's standings."""
        return not (self.stacked or self.practice or self.contest_id)

    @property
    def betting(self) -> str:
        """The `Betting` of a tournament's table, which has a button. Any other has none."""
        return self.contest.betting if self.contest else ""

    @property
    def can_watch(self) -> bool:
        """Whether its player may have a round dealt to the computers alone."""
        return self.practice and self.neighbours > 0

    @property
    def shared(self) -> bool:
        """Whether others may watch and sit down."""
        return self.seats > 1
