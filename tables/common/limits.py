"""Limits on how often something may be done."""

from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_noop

from tables.common.transactions import writing
from tables.models import Allowance

TEN_MINUTES = timedelta(minutes=10)
ONE_OWNER = 48
"""The IPv6 prefix that one owner can easily have, and that so counts as one address."""


class TooMany(Exception):
    """A limit is spent. A view may let this pass: it is answered with a page and HTTP 429.

    It is not `Refused`, which views catch and show on their own page with an ordinary status.
    """

    def __init__(self, limit: "Limit") -> None:
        """Say that `limit` is spent."""
        super().__init__(limit.refusal)
        self.limit = limit


class Limit(NamedTuple):
    """At most `times` in a `window` that starts with the first."""

    name: str
    times: int
    window: timedelta
    refusal: str = gettext_noop("Too many at once")

    def spent(self, who: object) -> bool:
        """Return whether `who` has none left. It only reads, so a flood is refused cheaply."""
        return Allowance.objects.filter(
            key=f"{self.name} {who}", used__gte=self.times, expires_at__gt=timezone.now()
        ).exists()

    def take(self, who: object, count: int = 1) -> bool:
        """Use one or a `count` for `who`, and return whether there were enough."""
        if self.spent(who):
            return False
        now = timezone.now()
        with writing():
            allowance, _ = Allowance.objects.select_for_update().get_or_create(
                key=f"{self.name} {who}", defaults={"expires_at": now}
            )
            if allowance.expires_at <= now:
                allowance.used, allowance.expires_at = 0, now + self.window
            allowance.used += count
            allowance.save()
        return allowance.used <= self.times

    def check(self, who: object) -> None:
        """Raise `TooMany` if `who` has none left."""
        if self.spent(who):
            raise TooMany(self)

    def use(self, who: object, count: int = 1) -> None:
        """Use one or a `count` for `who`, or raise `TooMany`."""
        if not self.take(who, count):
            raise TooMany(self)


def address_of(request: HttpRequest, prefix: int = 64) -> str:
    """Return the address that `request` counts against. With IPv6, that is its whole `prefix`."""
    address = ip_address(request.META["REMOTE_ADDR"])
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), prefix), strict=False))
    return str(address)


SIGNUPS = Limit("signup", 250, TEN_MINUTES, gettext_noop("Too many sign-ups from here"))
"""For each address. A lecture hall fits; a form sent back for a typo is not counted."""
GUESTS = Limit("guest", 1000, TEN_MINUTES, gettext_noop("Too many new guests from here"))
"""For each address, members from a list included. The largest contest fits three times over."""
WRONG_INVITATIONS = Limit(
    "code", 250, TEN_MINUTES, gettext_noop("Too many wrong invitation codes from here")
)
"""For each address."""
WRONG_CODES = Limit("join", 300, TEN_MINUTES, gettext_noop("Too many wrong codes from here"))
"""For each address. Everyone in the largest contest may hit on a code that is not there."""
ALL_WRONG_CODES = Limit(
    "joins", 12_000, TEN_MINUTES, gettext_noop("Too many wrong codes on this site")
)
"""For the whole site, so that more addresses buy no more guesses."""
CODE_FLOOD = ALL_WRONG_CODES._replace(times=3000)
"""The same count. Past this, someone is guessing."""
WRONG_CODES_IN_A_FLOOD = WRONG_CODES._replace(times=10)
"""The same count as an address always has. It takes 900 more addresses to spend the site's."""
WRONG_CARDS = Limit("card", 300, TEN_MINUTES, gettext_noop("Too many wrong cards from here"))
"""For each address. A right card still works, so that one prankster cannot shut a class out."""
NEW_TABLES = Limit("table", 600, timedelta(hours=1))
"""For each player."""
