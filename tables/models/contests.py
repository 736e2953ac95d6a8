"""Contests, and who is in them."""

from math import ceil

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy

from tables.models.careers import Career
from tables.models.groups import Group, Member
from tables.models.names import marked
from tables.models.players import MAX_NAME
from tables.models.sittings import Sitting
from tables.models.venues import Venue, new_token

__all__ = ["Betting", "Contest", "Dropped", "Entrant", "Format"]

FLAT_BET = 10
MAX_TITLE = 60
MAX_ZONE = 64


class Format(models.TextChoices):
    """What a contest is won by."""

    SKILL = "skill", pgettext_lazy("format of a contest", "Skill")
    CHIPS = "chips", pgettext_lazy("format of a contest", "Chips")


class Betting(models.TextChoices):
    """How bets are made at a Chips table."""

    SEALED = "sealed", pgettext_lazy("bets", "Sealed")
    IN_TURN = "in_turn", pgettext_lazy("bets", "In turn")


class Dropped(models.TextChoices):
    """Why a Chips entrant did not stay to the end."""

    LEFT = "left"
    BROKE = "broke"
    AWAY = "away"


class Contest(Venue):
    """A set number of rounds for a room of people, played at ordinary tables.

    `secret` decides every card of a Skill contest, so this is kept from the admin as `Table` is.
    """

    title = models.CharField(max_length=MAX_TITLE, blank=True)
    group = models.ForeignKey(Group, null=True, on_delete=models.PROTECT, related_name="contests")
    """A group's contest has no `host` and no `code`: all the hosts run it, for the members."""
    format = models.CharField(max_length=5, choices=Format)
    rounds = models.PositiveSmallIntegerField()
    minutes = models.PositiveSmallIntegerField(null=True, help_text="The time limit, if any.")
    turn_seconds = models.PositiveSmallIntegerField(default=20)
    race = models.BooleanField(default=False, help_text="At Skill: whether time parts equal play.")
    by_chips_alone = models.BooleanField(
        default=False, help_text="At Chips: whether leaving costs no place, as in version 2.0."
    )
    betting = models.CharField(
        max_length=7,
        choices=Betting,
        blank=True,
        help_text="Empty at Skill, and at Chips begun under version 2.0, which had no button.",
    )
    is_final = models.BooleanField(default=False, help_text="Whether only the invited may enter.")
    discarded = models.BooleanField(default=False, help_text="Whether deleted as a group's work.")
    secret = models.CharField(max_length=32, default=new_token)
    rematch = models.OneToOneField("self", null=True, on_delete=models.SET_NULL, related_name="+")
    final = models.OneToOneField("self", null=True, on_delete=models.SET_NULL, related_name="+")

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True, help_text="When the time limit runs out.")
    closes_at = models.DateTimeField(null=True, help_text="The date of homework.")
    zone = models.CharField(max_length=MAX_ZONE, blank=True, help_text="That of `closes_at`.")
    ticked_at = models.DateTimeField(null=True, help_text="When a server last saw it running.")
    ended_at = models.DateTimeField(null=True, help_text="When play stopped.")
    ranked_at = models.DateTimeField(null=True, help_text="When its results were stored.")

    class Meta:
        # By date, so that the loop reads no homework that is still open.
        indexes = [
            models.Index(fields=["closes_at"], condition=Q(ranked_at=None), name="undecided")
        ]

    def __str__(self) -> str:
        return f"Contest {self.pk}"

    @property
    def name(self) -> str:
        """Its title, or else what kind of contest it is, in the language being spoken."""
        if self.is_final and self.title:
            return gettext("{title}: the final").format(title=self.title)
        if self.is_final:
            return gettext("The final")
        if self.homework:
            return self.title or gettext("Homework")
        return self.title or (gettext("Skill contest") if self.skill else gettext("Chips contest"))

    @property
    def homework(self) -> bool:
        """Whether it is open until a date, and has no clock."""
        return self.closes_at is not None

    @property
    def phase(self) -> str:
        """`gathering`, `playing`, `counting`, `decided`, or `cancelled` if it ended unstarted."""
        if not self.started_at:
            return "cancelled" if self.ended_at else "gathering"
        return "decided" if self.ranked_at else "counting" if self.ended_at else "playing"

    @property
    def url(self) -> str:
        """The contest's invitation."""
        return f"/contests/{self.token}/"

    @property
    def seconds_left(self) -> int | None:
        """`None` if no clock is running."""
        if self.ended_at or self.deadline is None:
            return None
        return max(ceil((self.deadline - timezone.now()).total_seconds()), 0)

    @property
    def flat_bet(self) -> int | None:
        """The one bet that may be made, if bets are not free."""
        return min(FLAT_BET, self.rules.max_bet or FLAT_BET) if self.skill else None

    @property
    def skill(self) -> bool:
        """Whether everyone gets the same deals, and is ranked by their decisions."""
        return self.format == Format.SKILL

    def cut_off(self, sitting: Sitting) -> bool:
        """Return whether this is a Skill contest that ended while `sitting` was still in play."""
        ours, theirs = self.ended_at, sitting.ended_at
        return bool(self.skill and ours and theirs and ours <= theirs)


class Entrant(models.Model):
    """One person in one contest. Their result is stored once, when it ends."""

    contest = models.ForeignKey(Contest, on_delete=models.PROTECT, related_name="entrants")
    career = models.ForeignKey(Career, on_delete=models.PROTECT, related_name="entries")
    member = models.ForeignKey(Member, null=True, on_delete=models.SET_NULL, related_name="entries")
    """Their place in the contest's group. A host who plays has none."""
    sitting = models.OneToOneField(Sitting, null=True, on_delete=models.PROTECT)
    name = models.CharField(max_length=MAX_NAME, help_text="Fixed from the start.")
    is_guest = models.BooleanField(default=False)
    removed = models.BooleanField(default=False, help_text="By the host.")
    joined_at = models.DateTimeField(default=timezone.now)
    paused = models.FloatField(default=0, help_text="Seconds of outage while they played.")

    rank = models.PositiveSmallIntegerField(null=True)
    rounds = models.PositiveSmallIntegerField(default=0, help_text="Those that count to the rank.")
    through = models.BooleanField(default=False, help_text="Whether invited to its final.")
    logged_out = models.BooleanField(default=False, help_text="For good, as a guest does.")
    dropped = models.CharField(max_length=5, choices=Dropped, blank=True)
    points = models.PositiveSmallIntegerField(null=True, help_text="In the group's season.")
    mistakes = models.PositiveIntegerField(default=0)
    given_away = models.FloatField(default=0, help_text="In expected dollars.")
    seconds = models.FloatField(default=0, help_text="From sitting down to their last round.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contest", "career"], name="entrant_once")]

    def __str__(self) -> str:
        return marked(self.name, self.is_guest)
