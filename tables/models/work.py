"""What a group's hosts set, and each member's result at an exercise."""

from datetime import datetime

from django.db import models
from django.utils import timezone

from tables.models.contests import MAX_TITLE, MAX_ZONE, Contest
from tables.models.groups import Group, Member

__all__ = ["Attempt", "Work"]

MAX_WORK = 500
"""For each group: two pieces a day for a school year."""


class Work(models.Model):
    """A group's homework, live contest or exercise.

    A contest has its own title and date, and its results are its entrants'. The fields from
    `title` on are an exercise's.
    """

    group = models.ForeignKey(Group, on_delete=models.CASCADE, related_name="works")
    contest = models.OneToOneField(Contest, null=True, on_delete=models.CASCADE)
    created_at = models.DateTimeField(default=timezone.now)

    title = models.CharField(max_length=MAX_TITLE, blank=True)
    """Empty unless a host typed one."""
    due_at = models.DateTimeField(null=True, help_text="After this it is late.")
    zone = models.CharField(max_length=MAX_ZONE, blank=True, help_text="That of `due_at`.")
    exercise = models.CharField(max_length=20, blank=True)
    setup = models.JSONField(default=dict, help_text="As a drill's.")
    questions = models.JSONField(default=list, help_text="Everyone gets these, in some order.")
    length = models.PositiveSmallIntegerField(default=0, help_text="The number of questions.")

    def __str__(self) -> str:
        return f"Work {self.pk}"

    @property
    def kind(self) -> str:
        """`exercise`, `homework` or `live`."""
        if self.contest is None:
            return "exercise"
        return "homework" if self.contest.homework else "live"

    @property
    def due(self) -> datetime | None:
        """Its date. A live contest has none."""
        return self.contest.closes_at if self.contest else self.due_at

    @property
    def due_zone(self) -> str:
        """The time zone in which its date was set."""
        return self.contest.zone if self.contest else self.zone

    @property
    def size(self) -> int:
        """Its rounds or questions."""
        return self.contest.rounds if self.contest else self.length


class Attempt(models.Model):
    """A member's one marked go at an exercise. It outlasts the drill that it was played as."""

    work = models.ForeignKey(Work, on_delete=models.CASCADE, db_index=False)
    member = models.ForeignKey(Member, on_delete=models.CASCADE)
    answered = models.PositiveSmallIntegerField(default=0)
    right = models.PositiveSmallIntegerField(default=0)
    given_away = models.FloatField(default=0, help_text="In stakes.")
    finished_at = models.DateTimeField(null=True)
    late = models.BooleanField(default=False, help_text="Whether it was finished after the date.")

    class Meta:
        default_related_name = "attempts"
        constraints = [models.UniqueConstraint(fields=["work", "member"], name="attempt_once")]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"
