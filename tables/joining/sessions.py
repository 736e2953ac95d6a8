"""Logging a browser in, whichever door it came by."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY, login, logout
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext_noop

from tables.common import repeats
from tables.models import Player

GUEST_SESSION = int(timedelta(days=400).total_seconds())
"""As long as a browser keeps a cookie. A guest's session ends with the guest, and not before."""
SUSPENDED = gettext_noop("You are suspended from this site. Ask whoever hosts it.")


def let_in(request: HttpRequest, player: Player, onward: str) -> HttpResponse:
    """Log the browser behind `request` in as `player`, and send it to the address `onward`."""
    if not player.is_active:
        raise PermissionDenied
    if request.user.is_authenticated and request.user != player:
        logout(request)
    with repeats.receipt(request) as receipt:
        login(request, player, settings.AUTHENTICATION_BACKENDS[-1])
        receipt.make_out_to(player)
        receipt.onward = onward
    request.session.set_expiry(GUEST_SESSION if player.is_guest else None)
    return HttpResponseRedirect(onward)


def is_suspended(request: HttpRequest) -> bool:
    """Return whether the browser behind `request` is shut out since its player is suspended."""
    key = request.session.get(SESSION_KEY)
    return key is not None and Player.objects.filter(pk=key, is_active=False).exists()
