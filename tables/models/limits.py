"""What is remembered for minutes only: counts of what is rate-limited, and forms just sent."""

from django.db import models

from tables.models.players import Player

__all__ = ["Allowance", "Receipt"]


class Allowance(models.Model):
    """How often something has been done lately. It is in the database so that workers share it."""

    key = models.CharField(max_length=100, unique=True)
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Receipt(models.Model):
    """Says for a few minutes that a form was acted on, so that its repeat is answered alike."""

    key = models.CharField(max_length=32, unique=True)
    player = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
