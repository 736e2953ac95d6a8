"""What the coach has worked out from the records. Amounts are expected dollars, not chips."""

from django.db import models

from tables.models.games import Game
from tables.models.players import Career
from tables.models.records import Result


class Review(models.Model):
    """Totals over the first `rounds` rounds of a game, which are those graded so far."""

    game = models.OneToOneField(Game, on_delete=models.CASCADE)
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
    unaided = models.PositiveIntegerField(default=0, help_text="Decisions made with no hint.")
    unaided_right = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Review of game {self.game_id}"


class Mistake(models.Model):
    """A decision that gave something away, against basic strategy or against perfect play."""

    career = models.ForeignKey(Career, on_delete=models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="+")
    result = models.ForeignKey(Result, on_delete=models.CASCADE, related_name="+")
    step = models.PositiveSmallIntegerField(help_text="The step of the replay that shows it.")
    row = models.CharField(max_length=10)
    upcard = models.PositiveSmallIntegerField()
    action = models.CharField(max_length=10)
    cost_basic = models.FloatField()
    cost_perfect = models.FloatField()
    about = models.BooleanField(help_text="Whether the costs rest on an approximation.")

    def __str__(self) -> str:
        return f"{self.action} on {self.row} against {self.upcard}"


class Slip(models.Model):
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
