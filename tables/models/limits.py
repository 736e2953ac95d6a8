"""Counts of what is rate-limited."""

from django.db import models

__all__ = ["Allowance"]


class Allowance(models.Model):
    """How often something has been done lately. It is in the database so that workers share it."""

    key = models.CharField(max_length=100, unique=True)
    used = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
