"""A link that lets a guest back in from another browser, once."""

from django.contrib.auth.tokens import default_token_generator as tokens
from django.http import HttpRequest
from django.urls import reverse

from tables.common import repeats
from tables.common.transactions import writing
from tables.joining.addresses import site_address
from tables.joining.guests import forget_browsers
from tables.models import Contest, Entrant, Player, Sitting


def may_come_back(guest: Player) -> bool:
    """Return whether all that `guest` has done is in the contests of one host.

    That host could open the link themselves, so it must lead to nothing that they cannot see.
    """
    hosts = Entrant.objects.filter(career__player=guest).values("contest__host").distinct()
    return not (
        hosts.count() > 1
        or Sitting.objects.filter(career__player=guest, table__contest=None).exists()
        or Contest.objects.filter(host=guest).exists()
        or guest.drills.exists()
    )


def link_back(request: HttpRequest | None, guest: Player, then: str = "") -> str:
    """Return an address that logs a browser in as `guest`, and leads on to the page `then`.

    It is made as Django's link to reset a password is, and lasts `PASSWORD_RESET_TIMEOUT`.
    """
    if not guest.is_guest:
        raise ValueError("Only a guest can be given a link back.")
    query = {"next": then} if then else None
    path = reverse("link_back", args=[guest.pk, tokens.make_token(guest)], query=query)
    return site_address(request) + path


def guest_of(request: HttpRequest, key: int, token: str) -> Player | None:
    """Return the guest `key`, if `token` is unused or the form in `request` has just used it."""
    guest = Player.objects.filter(pk=key, is_guest=True, is_active=True).first()
    if guest is None or not may_come_back(guest):
        return None
    # A receipt holds only until the next link is used, or two browsers could share a guest.
    good = tokens.check_token(guest, token) or repeats.receipt_for(request, guest.password)
    return guest if good else None


def use_link(request: HttpRequest, key: int, token: str) -> Player | None:
    """Return the guest `key` if `token` is good, having ended it and their other sessions."""
    with writing():
        list(Player.objects.filter(pk=key).select_for_update(no_key=True))
        guest = guest_of(request, key, token)
        if guest and not repeats.receipt_for(request, guest.password):
            forget_browsers(guest)
            repeats.keep_receipt(request, guest, guest.password)
    return guest
