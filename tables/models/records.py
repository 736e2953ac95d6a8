"""Finished rounds. They are only ever added to, and hold only cards that the table saw."""

from typing import Any, NoReturn

from django.db import IntegrityError, models
from django.db.models import F, Q

from tables.models.games import Game, Table
from tables.models.players import Career


class Record(models.Model):
    """A row that cannot be changed once it is stored."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Store a new record. Saving one again raises `IntegrityError`."""
        kwargs["force_insert"] = True
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        """Refuse."""
        raise IntegrityError("Finished rounds are never deleted.")


class Round(Record):
    """A round as the whole table saw it."""

    table = models.ForeignKey(Table, on_delete=models.PROTECT, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    log = models.TextField(help_text="Every bet, card and decision: see gameplay.log.")
    dealer = models.TextField(help_text="The dealer's cards, with XX for one never shown.")
    sight = models.TextField(help_text="What had been seen before it: see gameplay.sight.")
    finished_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="round_once")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Result(Record):
    """One player's part in a round. A bar divides the two hands of a split."""

    round = models.ForeignKey(Round, on_delete=models.PROTECT, related_name="results")
    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="results", db_index=False)
    career = models.ForeignKey(
        Career, on_delete=models.PROTECT, related_name="results", db_index=False
    )
    number = models.PositiveIntegerField(help_text="Its place in the game, from 1.")
    serial = models.PositiveIntegerField(help_text="Its place in the career, from 1.")
    cards = models.TextField()
    decisions = models.TextField()
    outcome = models.TextField()
    blackjack = models.BooleanField()
    bet = models.PositiveBigIntegerField()
    staked = models.PositiveBigIntegerField(help_text="The bet, and any double or split.")
    net = models.BigIntegerField()
    chips = models.PositiveBigIntegerField(help_text="After the round, with any tied stake.")
    career_net = models.BigIntegerField(help_text="The career's gain up to here.")
    unaided = models.PositiveSmallIntegerField(help_text="Decisions made before any hint showed.")

    class Meta:
        verbose_name = "round"
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="result_once_in_game"),
            models.UniqueConstraint(fields=["career", "serial"], name="result_once_in_career"),
            models.CheckConstraint(
                condition=Q(bet__gt=0, staked__gte=F("bet"), net__gte=-F("staked")),
                name="loss_within_stake",
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.number} of game {self.game_id}"
