"""Whose wrong passwords count against whom.

django-axes locks a name at an address. A class shares one address, so a browser that has logged
in before carries a signed cookie and is counted apart: a neighbour's guesses cannot lock it out.
"""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from http import HTTPStatus
from typing import Any, TypeAlias

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import get_random_string

from tables.models.players import name_key

View: TypeAlias = Callable[[HttpRequest], HttpResponseBase]
COOKIE = "known_browser"
KEPT_SECONDS = 365 * 24 * 3600


def guessed_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the name under which a login with `credentials` is counted."""
    # A password typed into the name field must not end up in a table or a log.
    name = digest(str((credentials or request.POST).get("username", "")))
    browser = request.get_signed_cookie(COOKIE, default="", salt=name, max_age=KEPT_SECONDS)
    return f"{name} {browser}".strip()


def remembers_browser(view: View) -> View:
    """Return `view`, made to mark each browser that it logs in."""

    @wraps(view)
    def marking(request: HttpRequest) -> HttpResponseBase:
        response = view(request)
        if request.method == "POST" and response.status_code == HTTPStatus.FOUND:
            response.set_signed_cookie(
                COOKIE,
                get_random_string(12),
                salt=digest(request.user.get_username()),
                max_age=KEPT_SECONDS,
                secure=settings.HTTPS,
                httponly=True,
                samesite="Lax",
            )
        return response

    return marking


def digest(name: str) -> str:
    """Return a stand-in for `name`, the same for every spelling of it."""
    return sha256((settings.SECRET_KEY + name_key(name.strip())).encode()).hexdigest()[:24]
