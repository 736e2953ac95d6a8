"""Limits on how often something may be done."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from tables.common.transactions import writing
from tables.models import Allowance


class Limit(NamedTuple):
    """At most `times` in a `window` that starts with the first."""

    name: str
    times: int
    window: timedelta

    def spent(self, who: object) -> bool:
        """Return whether `who` has none left. It only reads, so a flood is refused cheaply."""
        return Allowance.objects.filter(
            key=f"{self.name} {who}", used__gte=self.times, expires_at__gt=timezone.now()
        ).exists()

    def take(self, who: object) -> bool:
        """Use one for `who`, and return whether there was one to use."""
        if self.spent(who):
            return False
        now = timezone.now()
        with writing():
            Allowance.objects.filter(expires_at__lte=now).delete()
            allowance, _ = Allowance.objects.select_for_update().get_or_create(
                key=f"{self.name} {who}", defaults={"expires_at": now + self.window}
            )
            allowance.used += 1
            allowance.save(update_fields=["used"])
        return allowance.used <= self.times


SIGNUPS = Limit("signup", 250, timedelta(minutes=10))
"""For each address. A lecture hall fits; a form sent back for a typo is not counted."""
WRONG_CODES = Limit("code", 250, timedelta(minutes=10))
"""Wrong invitation codes, for each address."""
NEW_TABLES = Limit("table", 600, timedelta(hours=1))
"""For each player."""
