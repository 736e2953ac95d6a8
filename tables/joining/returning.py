"""A link that lets a guest back in from another browser, once."""

from collections.abc import Collection
from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from tables.common import repeats
from tables.joining.addresses import site_address
from tables.joining.guests import forget_browsers
from tables.models import Contest, Entrant, Group, Member, Player, Sitting, Table

LINK_LASTS = timedelta(hours=1)


class UsedUp(Exception):
    """The link has been used, is too old, or is one that its host could not make now."""


def without_other_ties(hosts: Collection[Player]) -> QuerySet[Player]:
    """Return the guests who host nothing, and have no company but that of `hosts`.

    Whoever can log a guest in could do so themselves, so that must give them no place among others.
    """
    guest = OuterRef("pk")
    theirs = Group.objects.filter(hosts__in=hosts).values("pk")
    # A group's contests are open only to its members, so the membership is the tie.
    entries = Entrant.objects.filter(career__player=guest, removed=False, contest__group=None)
    in_company = Sitting.objects.filter(ended_at=None, table__seats__gt=1, table__contest=None)
    return Player.objects.filter(
        ~Exists(Contest.objects.filter(host=guest)),
        ~Exists(Table.objects.filter(host=guest, code__isnull=False)),
        ~Exists(entries.exclude(contest__host__in=hosts)),
        ~Exists(in_company.filter(career__player=guest).exclude(table__host__in=hosts)),
        ~Exists(Member.objects.current().filter(player=guest).exclude(group__in=theirs)),
        is_guest=True,
    )


def may_come_back(host: Player) -> QuerySet[Player]:
    """Return the guests whom `host` can log back in: those in their contests with no other ties."""
    entries = Entrant.objects.filter(removed=False, contest__host=host)
    return without_other_ties([host]).filter(
        pk__in=entries.values("career__player"), is_active=True
    )


def link_back(request: HttpRequest | None, host: Player, guest: Player, then: str = "") -> str:
    """Return an address that logs a browser in as `guest`, and leads on to the page `then`.

    It works only while `host` can log them back in.
    """
    token = _signer(guest).sign(str(host.pk))
    query = {"next": then} if then else None
    return site_address(request) + reverse("link_back", args=[guest.pk, token], query=query)


def guest_of(key: int, token: str) -> Player:
    """Return the guest `key`. Raises `UsedUp` unless `token` can still log them in."""
    try:
        guest = Player.objects.get(pk=key)
        host = Player.objects.get(pk=_signer(guest).unsign(token, LINK_LASTS), is_active=True)
        return may_come_back(host).get(pk=key)
    except (BadSignature, Player.DoesNotExist):
        raise UsedUp from None


def use_link(request: HttpRequest, key: int, token: str) -> Player:
    """Return the guest that `guest_of` does, having ended the link and their other sessions."""
    with repeats.receipt(request) as receipt:
        if (guest := receipt.player) is None:
            list(Player.objects.filter(pk=key).select_for_update(no_key=True))
            forget_browsers(guest := guest_of(key, token))
            receipt.make_out_to(guest)
    return guest


def _signer(guest: Player) -> TimestampSigner:
    # Using a link replaces the password, and so ends every link.
    return TimestampSigner(sep=".", salt=f"{__name__} {guest.pk} {guest.password}")
