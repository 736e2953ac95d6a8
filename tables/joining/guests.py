"""Making and naming guests."""

import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from tables.common.transactions import writing
from tables.models import Career, Player
from tables.models.names import MAX_NAME

VISIT = timedelta(hours=1)
"""How exactly a guest's last visit is known. Noting every request would double a move's writes."""


def guest_for(key: str, name: str = "") -> Player:
    """Return the guest who is known by the random `key`, made and called `name` if they are new."""
    with writing():
        guest, new = Player.objects.get_or_create(
            username=_username(key),
            defaults={
                "is_guest": True,
                "guest_name": name,
                "password": make_password(None),
                "seen_at": timezone.now(),
            },
        )
        if new:
            Career.objects.create(player=guest, barred=True)
    return guest


def forget_browsers(guest: Player) -> None:
    """End every session of `guest`, every link back, and the key that they were made with."""
    # Sessions and links both hang on the password, which no typed one matches.
    guest.username, guest.password = _username(secrets.token_hex()), make_password(None)
    guest.save(update_fields=["username", "name_key", "password"])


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


def _username(key: str) -> str:
    # No account's name has a space, so none can be taken by this.
    return f"guest {key}"[:MAX_NAME]
