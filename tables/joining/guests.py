"""Making and naming guests."""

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
        # No account's name has a space, so none can be taken by this.
        guest, new = Player.objects.get_or_create(
            username=f"guest {key}"[:MAX_NAME],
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
