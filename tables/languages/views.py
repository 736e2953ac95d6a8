"""The page on which a language is chosen."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tables.common.onward import next_page, not_a_page
from tables.languages import choice
from tables.models import Player


@not_a_page
@login_not_required
def choose(request: HttpRequest) -> HttpResponse:
    """Offer the languages, and go back in the chosen one to the page that the visitor was on."""
    language, onward = request.POST.get("language", ""), next_page(request) or "/"
    if language not in choice.names():
        return render(request, "languages/choose.html", {"names": choice.names(), "next": onward})
    if isinstance(request.user, Player):
        choice.store(request.user, language)
    request.LANGUAGE_CODE = language
    response = redirect(onward)
    choice.tell_browser(response, language)
    return response
