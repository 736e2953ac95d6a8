"""Knowing a form that is sent twice, by the receipt that it leaves for a few minutes.

A double click sends two requests, and the browser throws away the answer to the first, cookies
and all. So the second must do nothing more, and yet answer as the first did.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest
from django.urls import is_valid_path
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tables.common.transactions import writing
from tables.models import Contest, Player, Receipt, Sitting

REMEMBERED = timedelta(minutes=10)
CSRF_FIELD = "csrfmiddlewaretoken"


@contextmanager
def receipt(request: HttpRequest, *about: object) -> Iterator[Receipt]:
    """Lock and yield the receipt of the form in `request`, which is blank unless it is a repeat.

    The block is one transaction, which acts on the form and fills the receipt in. A repeat that
    comes meanwhile waits for it. A form that does two things has a receipt `about` each.
    """
    now = timezone.now()
    with writing():
        kept, _ = Receipt.objects.select_for_update().get_or_create(
            key=_key(request, *about), defaults={"expires_at": now}
        )
        if not kept.is_good:
            kept = Receipt(pk=kept.pk, key=kept.key, expires_at=now + REMEMBERED)
        yield kept
        kept.save()


def once(request: HttpRequest, player: Player, start: Callable[[], str]) -> str:
    """Return the address of what `start` opens for `player`, however often the form is sent.

    `start` runs in a transaction, so work out any odds first. The form needs the field that the
    macro `once` draws, which tells a repeat from a wish for another of the same.
    """
    if "once" not in request.POST:
        with writing():
            return start()
    with receipt(request, player.pk) as kept:
        if not kept.onward or _is_over(kept.onward, player):
            kept.onward = start()
    return kept.onward


def earlier(request: HttpRequest) -> Receipt | None:
    """Return the receipt of the form in `request`, if this browser sent it a moment ago."""
    if request.method != "POST":
        return None
    found = Receipt.objects.filter(key=_key(request)).first()
    return found if found and found.is_good else None


def where_it_led(request: HttpRequest) -> str:
    """Return where the form in `request` led, if it has just logged its sender in."""
    if CSRF_FIELD not in request.POST or not isinstance(request.user, Player):
        return ""
    found = Receipt.objects.filter(player=request.user, key__startswith=_form(request))
    return next((one.onward for one in found if one.is_good), "")


def _is_over(address: str, player: Player) -> bool:
    """Return whether `player` is done with what is at `address`. Back can bring an old form out."""
    match = is_valid_path(address)
    token = match.kwargs.get("token", "") if match else ""
    left = Sitting.objects.filter(table__token=token, career__player=player).exclude(ended_at=None)
    waiting = Q(started_at=None) | Q(closes_at__isnull=False)  # Homework starts as it is opened.
    begun = Contest.objects.filter(token=token).exclude(waiting, ended_at=None)
    return left.exists() or begun.exists()


def _key(request: HttpRequest, *about: object) -> str:
    """Return a digest of the form, and then one of the browser, which logging in changes."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or secrets.token_hex()
    # Passwords go only with the cookie, which is stored nowhere, so no key helps to guess one.
    return _form(request) + _digest(browser, _fields(request), *about)


def _form(request: HttpRequest) -> str:
    return _digest(request.path, [one for one in _fields(request) if "password" not in one[0]])


def _fields(request: HttpRequest) -> list[tuple[str, list[str]]]:
    # Django masks its token afresh each time that it draws a form.
    return sorted(one for one in request.POST.lists() if one[0] != CSRF_FIELD)


def _digest(*parts: object) -> str:
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").hexdigest()[:32]
