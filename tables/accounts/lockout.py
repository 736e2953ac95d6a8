"""Whose wrong passwords count against whom, and how little is kept of them.

django-axes locks a name at an address. A class shares one address, so a browser carries a signed
mark for each name that has logged in on it, and is counted apart: a neighbour's guesses cannot
lock those names out there.
"""

from collections.abc import Callable
from copy import copy
from datetime import timedelta
from functools import wraps
from hashlib import sha256
from http import HTTPStatus
from typing import Any, TypeAlias

from axes.handlers.database import AxesDatabaseHandler
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.utils.crypto import get_random_string

from tables.common.limits import address_of
from tables.models.names import name_key

View: TypeAlias = Callable[[HttpRequest], HttpResponseBase]
COOKIE = "known_browser"
KEPT = timedelta(days=365)
MAX_MARKS = 60
"""The latest names that a browser remembers: enough for a computer that two classes share."""
MARK_LENGTH = 8


class CountOnly(AxesDatabaseHandler):
    """Counts wrong passwords. django-axes would also store and log the request that held them."""

    def user_login_failed(
        self, sender: Any, credentials: dict[str, Any], request: Any = None, **kwargs: Any
    ) -> None:
        """Count the failure of `credentials`, showing django-axes an emptied `request`."""
        blank = copy(request)
        blank.GET = blank.POST = QueryDict()
        blank.axes_user_agent = blank.axes_http_accept = blank.axes_path_info = ""
        super().user_login_failed(sender, credentials, blank, **kwargs)
        request.axes_locked_out = blank.axes_locked_out


def guessed_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the name under which a login with `credentials` is counted."""
    # A password typed into the name field must not end up in a table or a log.
    name = digest(str((credentials or request.POST).get("username", "")))
    browser, *marks = _read_cookie(request)
    return f"{name} {browser}" if name[:MARK_LENGTH] in marks else name


def guesser(request: HttpRequest) -> str | None:
    """Return the address at which `request` is counted. With IPv6, a whole home has the same."""
    return address_of(request).partition("/")[0] if "REMOTE_ADDR" in request.META else None


def remembers_browser(view: View) -> View:
    """Return `view`, made to mark each browser that it logs in."""

    @wraps(view)
    def marking(request: HttpRequest) -> HttpResponseBase:
        response = view(request)
        if request.method == "POST" and response.status_code == HTTPStatus.FOUND:
            browser, *marks = _read_cookie(request)
            mark = digest(request.user.get_username())[:MARK_LENGTH]
            latest = list(dict.fromkeys([mark, *marks]))[:MAX_MARKS]
            response.set_signed_cookie(
                COOKIE,
                ".".join([browser, *latest]),
                max_age=KEPT,
                secure=settings.HTTPS,
                httponly=True,
                samesite="Lax",
            )
        return response

    return marking


def digest(name: str, key: str = "") -> str:
    """Return a stand-in for `name`, the same for every spelling of it under one secret `key`."""
    salted = (key or settings.SECRET_KEY) + name_key(name.strip())
    return sha256(salted.encode()).hexdigest()[:24]


def _read_cookie(request: HttpRequest) -> list[str]:
    """Return the browser's own random name, and then its marks from the latest."""
    value = request.get_signed_cookie(COOKIE, default="", max_age=KEPT)
    return (value or get_random_string(12)).split(".")
