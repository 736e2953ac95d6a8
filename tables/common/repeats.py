"""Knowing a form that is sent twice.

A double click sends two requests, and the browser throws away the answer to the first, cookies
and all. So the second must do nothing more, and yet answer as the first did.
"""

import secrets
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.models import Player, Receipt

REMEMBERED = timedelta(minutes=10)


def browser_key(request: HttpRequest, *about: object) -> str:
    """Return a secret that is the same only for this browser, address and whatever it is `about`.

    It changes when the browser logs in.
    """
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or secrets.token_hex()
    return _digest(browser, request.path, *about)


def token_for(request: HttpRequest, player: Player) -> str:
    """Return the token of the table or contest that `player` opens with the form in `request`.

    It is the same for a repeat if the form has the field that the macro `once` draws.
    """
    once = request.POST.get("once") or secrets.token_hex()
    return _digest(player.pk, once, request.path, sorted(request.POST.lists()))


def keep_receipt(request: HttpRequest, player: Player | None, *about: object) -> None:
    """Note that the form in `request` is acted on for `player`, in the transaction that does it.

    The receipt is found again only with the same `about`.
    """
    fields = {"player": player, "expires_at": timezone.now() + REMEMBERED}
    Receipt.objects.update_or_create(fields, key=_form_key(request, *about))


def receipt_for(request: HttpRequest, *about: object) -> Receipt | None:
    """Return the receipt of the form in `request`, if it was acted on a moment ago."""
    if request.method != "POST":
        return None
    key = _form_key(request, *about)
    return Receipt.objects.filter(key=key, expires_at__gt=timezone.now()).first()


def _form_key(request: HttpRequest, *about: object) -> str:
    # Django masks this token afresh each time that it draws a form.
    return browser_key(request, request.POST.get("csrfmiddlewaretoken"), *about)


def _digest(*parts: object) -> str:
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()[:32]
