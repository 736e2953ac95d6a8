"""Whose turn it is at heavy work.

Players get equal shares of its time. New players cost nothing to make, so for their first day those
from one address have one share between them, which they divide equally in turn.
"""

from collections import defaultdict
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple, Self, TypeVar

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.common.limits import ONE_OWNER, address_of
from tables.common.transactions import writing
from tables.models import Player

Job = TypeVar("Job")

NEW_FOR = timedelta(days=1)
LEAST_SECONDS = 0.001
"""What any job costs. Windows's clocks tick every 16 ms, so a quick one would seem free."""


class Share(NamedTuple):
    """Whom a job is for."""

    person: str
    group: str
    """Themselves alone, or all the newcomers or strangers at their address."""

    @classmethod
    def of(cls, player_id: int | None, joined_from: str | None) -> Self:
        """Return the share of a player. All who have been deleted have one between them."""
        return cls(f"player {player_id}", joined_from or f"only {player_id}")

    @classmethod
    def of_stranger(cls, request: HttpRequest, browser: str) -> Self:
        """Return the share of a `browser` that is not logged in, and may have made its name up."""
        group = f"strangers {address_of(request, ONE_OWNER)}"
        return cls(f"{group} {browser}", group)


class Turns:
    """The order of one kind of heavy work. Whoever has had least of its time goes first.

    Time counts, and jobs do not, so a class's thirty quick pages pass between two slow ones.
    """

    def __init__(self) -> None:
        """Start with nobody ahead."""
        self._ahead: defaultdict[str, dict[str, float]] = defaultdict(dict)
        """By how many seconds: each person within their group, and under "" each group."""

    def order(self, waiting: Mapping[Job, Share]) -> list[Job]:
        """Return the jobs that are `waiting`, the next first. Equals keep their order."""
        if not waiting:
            self._ahead.clear()
            return []
        jobs = sorted(waiting, key=lambda job: self._leads(waiting[job]))
        # Leads are measured from whoever is next, so nobody saves time up by staying away.
        first = waiting[jobs[0]]
        for among, least in zip(("", first.group), self._leads(first), strict=True):
            leads = self._ahead[among].items()
            self._ahead[among] = {name: lead - least for name, lead in leads if lead > least}
        return jobs

    def charge(self, share: Share, seconds: float) -> None:
        """Note that a job for `share` has taken `seconds`."""
        seconds = max(seconds, LEAST_SECONDS)
        group, person = self._leads(share)
        self._ahead[""][share.group] = group + seconds
        self._ahead[share.group][share.person] = person + seconds

    def _leads(self, share: Share) -> tuple[float, float]:
        groups, people = self._ahead[""], self._ahead.get(share.group, {})
        return groups.get(share.group, 0), people.get(share.person, 0)


@receiver(user_logged_in)
def _note_address(request: HttpRequest, user: Player, **_: Any) -> None:
    """Keep a digest of where a new player first logs in. Guests and accounts are kept apart."""
    is_new = not user.joined_from and timezone.now() - user.date_joined < NEW_FOR
    if is_new and "REMOTE_ADDR" in request.META:
        origin = f"{user.is_guest} {address_of(request, ONE_OWNER)}"
        user.joined_from = salted_hmac(__name__, origin, algorithm="sha256").hexdigest()[:16]
        with writing():
            Player.objects.filter(pk=user.pk).update(joined_from=user.joined_from)


def forget_addresses() -> None:
    """Give a share of their own to each player who is no longer new."""
    settled = Player.objects.exclude(joined_from="").filter(
        date_joined__lte=timezone.now() - NEW_FOR
    )
    with writing():
        settled.update(joined_from="")
