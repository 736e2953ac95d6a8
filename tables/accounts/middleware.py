"""What every request passes on account of who sent it."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse

from tables.common import repeats
from tables.common.http import error_page
from tables.common.language import plural, say
from tables.common.limits import TooMany
from tables.common.onward import ask_to_log_in, whole_page
from tables.joining import guests, sessions


class RequireLogin(LoginRequiredMiddleware):
    """Asks for a login on every page that does not opt out."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        """Send a stranger to log in, and then back to the page that they were on."""
        if request.path.startswith(reverse("admin:index")):
            query = {"next": whole_page(request.get_full_path())}
            return HttpResponseRedirect(reverse("admin:login", query=query))
        return ask_to_log_in(request)


class Doorkeeper:
    """Answers a repeated login and a spent limit, and notes that a guest is still here."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        """Stand in front of `get_response`."""
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        """Answer `request`."""
        response = self.get_response(request)
        # Logging in changes the CSRF token, so the same form is told that it has expired.
        if response.status_code == HTTPStatus.FORBIDDEN and (led := repeats.where_it_led(request)):
            return HttpResponseRedirect(led)
        if response.status_code < HTTPStatus.BAD_REQUEST and request.session.accessed:
            player = request.user
            if player.is_authenticated and player.is_guest and guests.note_visit(player):
                request.session.set_expiry(sessions.GUEST_SESSION)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        """Answer a spent limit."""
        if not isinstance(error, TooMany):
            return None
        minutes = int(error.limit.window.total_seconds()) // 60
        advice = plural(minutes, "Try again in {n} minute.", "Try again in {n} minutes.")
        response = error_page(429, say(error.limit.refusal), advice)
        response["Retry-After"] = str(60 * minutes)
        return response
