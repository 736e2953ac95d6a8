"""What the coach has worked out from the records. Amounts are expected dollars, not chips."""

from django.db import models

from tables.models.careers import Career
from tables.models.records import Result

__all__ = ["MissedCell", "Mistake", "Review"]
from tables.models.sittings import Sitting


class Review(models.Model):
    """Totals over the rounds graded so far, of either one sitting or a whole career.

    A sitting's rounds are graded in order, so `rounds` also says where to go on from.
    """

    sitting = models.OneToOneField(Sitting, null=True, on_delete=models.CASCADE)
    career = models.OneToOneField(Career, null=True, on_delete=models.CASCADE)
    rounds = models.PositiveIntegerField(default=0)
    net = models.BigIntegerField(default=0)
    expected_basic = models.FloatField(default=0)
    expected_perfect = models.FloatField(default=0)
    variance = models.FloatField(default=0)
    cost_basic = models.FloatField(default=0)
    cost_perfect = models.FloatField(default=0)
    decisions = models.PositiveIntegerField(default=0)
    mistakes_basic = models.PositiveIntegerField(default=0)
    mistakes_perfect = models.PositiveIntegerField(default=0)
    unaided = models.PositiveIntegerField(default=0, help_text="With no hint, and unstacked.")
    unaided_right = models.PositiveIntegerField(default=0)

    TOTALS = (
        "rounds", "net", "expected_basic", "expected_perfect", "variance", "cost_basic",
        "cost_perfect", "decisions", "mistakes_basic", "mistakes_perfect", "unaided",
        "unaided_right",
    )  # fmt: skip

    def __str__(self) -> str:
        return f"Review of {self.rounds} rounds"

    @property
    def accuracy(self) -> float | None:
        """The share of unaided decisions that were no mistake, if there are any."""
        return self.unaided_right / self.unaided if self.unaided else None


class Mistake(models.Model):
    """A decision that gave something away, against basic strategy or against perfect play."""

    career = models.ForeignKey(Career, on_delete=models.CASCADE, db_index=False)
    sitting = models.ForeignKey(Sitting, on_delete=models.CASCADE, db_index=False)
    result = models.ForeignKey(Result, on_delete=models.CASCADE, related_name="+", db_index=False)
    step = models.PositiveSmallIntegerField(help_text="The step of the replay that shows it.")
    row = models.CharField(max_length=10)
    upcard = models.PositiveSmallIntegerField()
    action = models.CharField(max_length=10)
    cost_basic = models.FloatField()
    cost_perfect = models.FloatField()
    forced = models.BooleanField(help_text="Whether the clock, or leaving, stood the hand.")
    about = models.BooleanField(help_text="Whether the costs rest on an approximation.")

    class Meta:
        default_related_name = "mistakes"
        indexes = [
            models.Index(fields=["career", "result"], name="mistakes_of_career"),
            models.Index(fields=["sitting", "result"], name="mistakes_of_sitting"),
        ]

    def __str__(self) -> str:
        return f"{self.action} on {self.row} against {self.upcard}"


class MissedCell(models.Model):
    """How often a player has gone wrong in one cell of one strategy chart."""

    career = models.ForeignKey(Career, on_delete=models.CASCADE, related_name="+", db_index=False)
    chart = models.CharField(max_length=40, help_text="The rules that the chart is for.")
    row = models.CharField(max_length=10)
    upcard = models.PositiveSmallIntegerField()
    at_table = models.PositiveIntegerField(default=0)
    to_drill = models.PositiveIntegerField(default=0, help_text="Misses not yet made good.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["career", "chart", "row", "upcard"], name="slip_once")
        ]

    def __str__(self) -> str:
        return f"{self.row} against {self.upcard}"
