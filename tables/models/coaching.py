"""What the coach has worked out from the records. Amounts are expected dollars, not chips.

All of it can be worked out again, so none of it is a record.
"""

from collections.abc import Iterable, Mapping

from django.db import models
from django.db.models import Q

from tables.models.careers import Career
from tables.models.records import Result
from tables.models.sittings import Sitting

__all__ = ["Day", "Grades", "Mistake", "Review", "Standing"]


class Grades(models.Model):
    """Totals over some graded rounds. Mistakes are counted by each of the three yardsticks."""

    rounds = models.PositiveIntegerField(default=0)
    damaged = models.PositiveIntegerField(default=0, help_text="Rounds that could not be read.")
    net = models.BigIntegerField(default=0)
    wagered = models.PositiveBigIntegerField(default=0, help_text="The sum of the first stakes.")
    expected_basic = models.FloatField(default=0)
    expected_perfect = models.FloatField(default=0)
    variance = models.FloatField(default=0)
    decisions = models.PositiveIntegerField(default=0)
    mistakes_basic = models.PositiveIntegerField(default=0)
    mistakes_indices = models.PositiveIntegerField(default=0)
    mistakes_perfect = models.PositiveIntegerField(default=0)
    cost_basic = models.FloatField(default=0)
    cost_indices = models.FloatField(default=0)
    cost_perfect = models.FloatField(default=0)
    bets = models.PositiveIntegerField(default=0, help_text="Those held to a ramp.")
    bet_errors = models.PositiveIntegerField(default=0)
    cost_bet = models.FloatField(default=0)
    unaided = models.PositiveIntegerField(default=0, help_text="With no hint, and unstacked.")
    unaided_right = models.PositiveIntegerField(default=0)
    unaided_cost = models.FloatField(default=0, help_text="In stakes, against basic strategy.")
    ranked_rounds = models.PositiveIntegerField(default=0)
    ranked_net = models.BigIntegerField(default=0)

    TOTALS = (
        "rounds", "damaged", "net", "wagered", "expected_basic", "expected_perfect", "variance",
        "decisions", "mistakes_basic", "mistakes_indices", "mistakes_perfect", "cost_basic",
        "cost_indices", "cost_perfect", "bets", "bet_errors", "cost_bet", "unaided",
        "unaided_right", "unaided_cost", "ranked_rounds", "ranked_net",
    )  # fmt: skip

    class Meta:
        abstract = True

    def add(self, *more: Mapping[str, float]) -> None:
        """Add each of `more` to the totals that it names."""
        for totals in more:
            for name, amount in totals.items():
                setattr(self, name, getattr(self, name) + amount)


class Review(Grades):
    """The grades so far of either one sitting or a whole career.

    A sitting's rounds are graded in order, so `rounds` also says where to go on from.
    """

    sitting = models.OneToOneField(Sitting, null=True, on_delete=models.CASCADE)
    career = models.OneToOneField(Career, null=True, on_delete=models.CASCADE)
    sealed = models.BooleanField(default=False, help_text="For a Skill contest's eyes only.")
    cells = models.JSONField(
        null=True, help_text="In a group's contest: how often each cell was met, and missed."
    )

    class Meta:
        indexes = [models.Index(fields=["sitting"], condition=Q(sealed=True), name="sealed")]

    def __str__(self) -> str:
        return f"Review of {self.rounds} rounds"

    def add_cells(self, decisions: Iterable[tuple[str, bool]]) -> None:
        """Count `decisions`, each as its cell of the strategy chart and whether it was missed."""
        for cell, wrong in decisions:
            self.cells = self.cells or {}
            met, missed = self.cells.get(cell, (0, 0))
            self.cells[cell] = [met + 1, missed + wrong]


class Day(Grades):
    """The grades of one player's rounds on one day, in the site's time zone."""

    career = models.ForeignKey(
        Career, on_delete=models.CASCADE, related_name="days", db_index=False
    )
    date = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["career", "date"], name="day_once")]

    def __str__(self) -> str:
        return f"Play on {self.date}"


class Standing(models.Model):
    """A player's line in the standings: of all time, or of the last week in which they played."""

    career = models.ForeignKey(Career, on_delete=models.CASCADE, related_name="+", db_index=False)
    weekly = models.BooleanField(default=False)
    week = models.DateField(null=True, help_text="Its Monday.")
    given_away = models.PositiveIntegerField(
        null=True, help_text="Cents in 100 decisions at $10. Empty with too few to tell."
    )
    decisions = models.PositiveIntegerField(default=0, help_text="Recent and unaided.")
    right = models.PositiveIntegerField(default=0)
    rounds = models.PositiveIntegerField(default=0, help_text="The week's ranked rounds.")
    net = models.BigIntegerField(default=0, help_text="The week's ranked chips.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["career", "weekly"], name="standing_once")]
        indexes = [
            models.Index(fields=["week", "given_away", "-decisions", "career"], name="by_skill"),
            models.Index(fields=["week", "-net", "career", "rounds"], name="by_weeks_chips"),
        ]

    def __str__(self) -> str:
        return f"Standing of career {self.career_id}"


class Mistake(models.Model):
    """A decision that gave something away by some yardstick, or a bet off the player's ramp."""

    BET = "bet"
    """The `action` of a bet."""

    career = models.ForeignKey(Career, on_delete=models.CASCADE, db_index=False)
    sitting = models.ForeignKey(Sitting, on_delete=models.CASCADE, db_index=False)
    result = models.ForeignKey(Result, on_delete=models.CASCADE, related_name="+", db_index=False)
    step = models.PositiveSmallIntegerField(default=0, help_text="The replay's step that shows it.")
    row = models.CharField(max_length=10)
    upcard = models.PositiveSmallIntegerField(default=0)
    action = models.CharField(max_length=10)
    cost_basic = models.FloatField(default=0)
    cost_indices = models.FloatField(default=0)
    cost_perfect = models.FloatField(default=0)
    cost_bet = models.FloatField(default=0)
    forced = models.BooleanField(default=False, help_text="The clock, or leaving, stood the hand.")
    about = models.BooleanField(help_text="Whether the costs rest on an approximation.")

    class Meta:
        default_related_name = "mistakes"
        indexes = [
            models.Index(fields=["career", "result"], name="mistakes_of_career"),
            models.Index(fields=["career", "id"], name="mistakes_as_stored"),
            models.Index(fields=["sitting", "result"], name="mistakes_of_sitting"),
        ]

    def __str__(self) -> str:
        return f"{self.action} on {self.row} against {self.upcard}"

    def cost_by(self, yardstick: str) -> float:
        """Return what the play gave away by `yardstick`."""
        return float(getattr(self, f"cost_{yardstick}"))

    @property
    def yardstick(self) -> str:
        """The mildest yardstick by which the play is a mistake."""
        return "basic" if self.cost_basic else "indices" if self.cost_indices else "perfect"
