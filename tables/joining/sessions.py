"""Logging a browser in, whichever door it came by."""

from django.conf import settings
from django.contrib.auth import SESSION_KEY, login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from tables.common.repeats import REMEMBERED
from tables.common.transactions import writing
from tables.models import Player
from tables.models.players import GUEST_KEPT

JUST_IN = "just_in"
SUSPENDED = "You are suspended from this site. Ask whoever hosts it."


def let_in(request: HttpRequest, player: Player, onward: str) -> HttpResponse:
    """Log the browser behind `request` in as `player`, and send it to the address `onward`."""
    with writing():  # Its writes wait for the disk once, when a whole room comes in.
        login(request, player, settings.AUTHENTICATION_BACKENDS[-1])
    request.session.set_expiry(int(GUEST_KEPT.total_seconds()) if player.is_guest else None)
    response = HttpResponseRedirect(onward)
    response.set_signed_cookie(
        JUST_IN,
        response.url,
        salt=_form_of(request),
        max_age=REMEMBERED,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )
    return response


def where_it_led(request: HttpRequest) -> str | None:
    """Return where the form in `request` led, if it is the one that has just logged this in."""
    if JUST_IN not in request.COOKIES or "csrfmiddlewaretoken" not in request.POST:
        return None
    onward = request.get_signed_cookie(JUST_IN, None, _form_of(request), REMEMBERED)
    return onward if onward and request.user.is_authenticated else None


def is_suspended(request: HttpRequest) -> bool:
    """Return whether the browser behind `request` is shut out since its player is suspended."""
    key = request.session.get(SESSION_KEY)
    return key is not None and Player.objects.filter(pk=key, is_active=False).exists()


def _form_of(request: HttpRequest) -> str:
    return ascii((request.path, request.POST.get("csrfmiddlewaretoken")))
