"""The languages on offer, and where a choice among them is kept."""

from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.translation import get_language

from tables.common.lanes import View
from tables.common.onward import whole_page
from tables.common.transactions import writing
from tables.languages import regions
from tables.models import Player

COOKIE_SECONDS = 365 * 24 * 3600


def names() -> dict[str, str]:
    """Return what each language calls itself, by its code."""
    return dict(settings.LANGUAGES)


def current() -> str:
    """Return which of them is being spoken, whatever the reader's region."""
    return regions.language_of(get_language())


def others() -> dict[str, str]:
    """Return the same for all but the language being spoken."""
    return {code: name for code, name in settings.LANGUAGES if code != current()}


def page(request: HttpRequest | None) -> str:
    """Return the address for choosing a language, which leads back to the page of `request`."""
    if request is None:
        return reverse("language")
    here = request.get_full_path()
    if request.method == "POST" and (onward := request.POST.get("next")):
        here = f"{request.path}?{urlencode({'next': onward})}"  # A refused login still leads on.
    elif getattr(request, "htmx", False):
        here = whole_page(here)
    return reverse("language", query={"next": here})


def for_newcomers(view: View) -> View:
    """Let a choice made in this browser stand in `view`, where someone else may be coming in."""
    view.for_newcomers = True  # type: ignore[attr-defined]
    return view


def in_browser(request: HttpRequest) -> str:
    """Return the language that the browser of `request` has been told to keep to, if any."""
    chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in names() else ""


def tell_browser(response: HttpResponseBase, language: str) -> None:
    """Have the browser that gets `response` keep to `language`."""
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=COOKIE_SECONDS,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )


def store(player: Player, language: str) -> None:
    """Have `player` spoken to in `language`, on every device."""
    with writing():
        Player.objects.filter(pk=player.pk).update(language=language)


def carry_over(request: HttpRequest, player: Player) -> None:
    """Give the new account `player` any choice that was made in the browser of `request`."""
    if chosen := in_browser(request):
        store(player, chosen)
