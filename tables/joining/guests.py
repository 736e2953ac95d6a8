"""Making and naming guests."""

import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from tables.common.transactions import writing
from tables.models import Career, Player
from tables.models.names import MAX_NAME, name_key
from tables.push.logins import end_streams

VISIT = timedelta(hours=1)
"""How exactly a guest's last visit is known. Noting every request would double a move's writes."""


def new_guest(name: str = "") -> Player:
    """Make and return a guest called `name`."""
    return new_guests([name])[0]


def new_guests(names: Iterable[str]) -> list[Player]:
    """Make and return a guest for each of `names`."""
    guests = [
        Player(
            # No account's name has a space, so none can be taken by this.
            username=(username := f"guest {secrets.token_hex()}"[:MAX_NAME]),
            name_key=name_key(username),
            is_guest=True,
            guest_name=name,
            password=make_password(None),
            seen_at=timezone.now(),
        )
        for name in names
    ]
    with writing():
        Player.objects.bulk_create(guests)
        Career.objects.bulk_create(Career(player=guest, barred=True) for guest in guests)
    return guests


def forget_browsers(guest: Player) -> None:
    """End every session, receipt and link back of `guest`."""
    # They all hang on the password, which no typed one matches.
    guest.password = make_password(None)
    with writing():
        Player.objects.filter(pk=guest.pk, is_guest=True).update(password=guest.password)
        end_streams(guest.pk)


def rename(guest: Player, name: str) -> None:
    """Call `guest` by `name` wherever they sit down from now on."""
    guest.guest_name = name
    with writing():
        Player.objects.filter(pk=guest.pk, is_guest=True).update(guest_name=name)


def note_visit(guest: Player) -> bool:
    """Note that `guest` is here, and return whether that is news."""
    now = timezone.now()
    if guest.seen_at and now - guest.seen_at < VISIT:
        return False
    with writing():
        Player.objects.filter(pk=guest.pk, is_guest=True).update(seen_at=now)
    return True
