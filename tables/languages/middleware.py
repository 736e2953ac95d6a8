"""Choosing the language of each request."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation

from tables.common.language import ENGLISH
from tables.languages import catalogues, choice, regions

ADMIN = "/admin/"
"""It is in English, like the commands and the manual that whoever runs the site reads."""
TRANSLATED = ("text/html", "text/event-stream")
"""Downloads and pictures are the same in every language."""


class Interpreter:
    """Speaks the player's own choice, or else the one made in this browser, or else the browser's.

    Django's `LocaleMiddleware` knows no accounts. It also leaves its language on the thread, which
    would translate a download, since that is written after its view has returned.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        """Stand in front of `get_response`."""
        self.get_response = get_response
        catalogues.compile_all()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        """Answer `request`. Until its view is known, nothing is asked of the database."""
        in_admin = request.path_info.startswith(ADMIN)
        browsers = ENGLISH if in_admin else translation.get_language_from_request(request)
        _speak(request, browsers)
        try:
            response = self.get_response(request)
        finally:
            translation.deactivate()
        chooser = getattr(request, "language_chooser", None)
        if chooser and chooser != request.user.pk:
            # They have logged out, and the next person at this computer has made no such choice.
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
        elif browsers != request.LANGUAGE_CODE and not response.has_header("Cache-Control"):
            choice.tell_browser(response, request.LANGUAGE_CODE)  # For pages with no database.
        if response.get("Content-Type", "").startswith(TRANSLATED):
            response["Content-Language"] = request.LANGUAGE_CODE
        return response

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> None:
        """Change to the language that the player has chosen, on this device or another."""
        chosen = getattr(request.user, "language", "")
        if hasattr(view, "for_newcomers") and choice.in_browser(request) not in ("", chosen):
            return
        if chosen in choice.names() and not request.path_info.startswith(ADMIN):
            request.language_chooser = request.user.pk  # type: ignore[attr-defined]
            _speak(request, chosen)


def _speak(request: HttpRequest, language: str) -> None:
    request.LANGUAGE_CODE = language
    translation.activate(regions.variant(language, request.headers.get("Accept-Language", "")))
