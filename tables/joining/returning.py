"""A link that lets a guest back in from another browser, once."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import default_token_generator as tokens
from django.http import HttpRequest
from django.urls import reverse

from tables.common import repeats
from tables.common.transactions import writing
from tables.joining.addresses import site_address
from tables.models import Player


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
    return guest if tokens.check_token(guest, token) or repeats.receipt_for(request) else None


def use_link(request: HttpRequest, key: int, token: str) -> Player | None:
    """Return the guest `key` if `token` is good, having ended it and their other sessions."""
    with writing():
        list(Player.objects.filter(pk=key).select_for_update(no_key=True))
        guest = guest_of(request, key, token)
        if guest and not repeats.receipt_for(request):
            # Sessions and links both hang on this value, which no typed password matches.
            guest.password = make_password(None)
            guest.save(update_fields=["password"])
            repeats.keep_receipt(request, guest)
    return guest
