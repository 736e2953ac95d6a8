"""What a learner has practised. It all hangs from the player, and goes with the account."""

from django.db import models

from tables.models.coaching import Mistake
from tables.models.players import Player
from tables.models.work import Attempt

__all__ = ["Drill", "Memory", "PracticeDay"]

OWN_CHOICE = ~models.Q(attempt__isnull=False)
"""True of a drill that is not a group's work. For `attempt=None`, SQLite would read everyone's."""


class Drill(models.Model):
    """A set number of questions from one exercise. Only a player's latest few are kept."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, db_index=False)
    exercise = models.CharField(max_length=20)
    setup = models.JSONField(help_text="The rules, count and choices that it was begun with.")
    questions = models.JSONField()
    answers = models.JSONField(default=list)
    answered = models.PositiveSmallIntegerField(default=0)
    asked_at = models.DateTimeField(null=True, help_text="Empty while the clock is stopped.")
    started_at = models.DateTimeField()
    occasion = models.CharField(max_length=64, help_text="No two drills of a player share one.")
    attempt = models.OneToOneField(
        Attempt,
        null=True,
        on_delete=models.CASCADE,
        related_name="drill",
        help_text="For a group's work: the mark that it adds up to.",
    )

    class Meta:
        default_related_name = "drills"
        constraints = [models.UniqueConstraint(fields=["player", "occasion"], name="drill_once")]

    def __str__(self) -> str:
        return f"{self.exercise}: {self.answered} of {len(self.questions)}"

    @property
    def finished(self) -> bool:
        """Whether every question has its answer."""
        return self.answered == len(self.questions)


class Memory(models.Model):
    """How well a player knows one fact, and when to ask it again. An unseen fact has no row."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, db_index=False)
    topic = models.CharField(max_length=120, help_text="Such as the chart of one set of rules.")
    fact = models.CharField(max_length=100, help_text="Such as one cell of that chart.")
    due = models.DateTimeField()
    seen_at = models.DateTimeField()
    state = models.PositiveSmallIntegerField(help_text="This and the next three are FSRS's.")
    step = models.PositiveSmallIntegerField(null=True)
    stability = models.FloatField(null=True)
    difficulty = models.FloatField(null=True)
    missed = models.JSONField(null=True, help_text="The question last missed, until it is right.")
    fastest = models.FloatField(null=True, help_text="The seconds of the quickest right answer.")
    asked = models.PositiveIntegerField(default=0, help_text="How often drills have asked it.")
    misses = models.PositiveIntegerField(default=0, help_text="How many of those were wrong.")
    mistake = models.ForeignKey(
        Mistake,
        null=True,
        on_delete=models.CASCADE,
        related_name="+",
        help_text="For a mistake at a table: the latest time that it was made.",
    )

    class Meta:
        default_related_name = "memories"
        verbose_name_plural = "memories"
        constraints = [
            models.UniqueConstraint(fields=["player", "topic", "fact"], name="memory_once")
        ]

    def __str__(self) -> str:
        return f"{self.topic}: {self.fact}"


class PracticeDay(models.Model):
    """A player's totals for one exercise on one day."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, db_index=False)
    exercise = models.CharField(max_length=20)
    date = models.DateField()
    answers = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)
    given_away = models.FloatField(default=0, help_text="In stakes.")

    class Meta:
        default_related_name = "practice_days"
        constraints = [
            models.UniqueConstraint(fields=["player", "exercise", "date"], name="practice_day_once")
        ]

    def __str__(self) -> str:
        return f"{self.exercise} on {self.date}"
