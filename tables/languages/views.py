"""The page on which a language is chosen."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.debug import sensitive_post_parameters

from tables.common.onward import not_a_page, whole_page
from tables.languages import choice
from tables.models import Player


@not_a_page
@login_not_required
@sensitive_post_parameters()
def choose(request: HttpRequest) -> HttpResponse:
    """Offer the languages, and go back in the chosen one to the page that the visitor was on."""
    language, onward = request.POST.get("language", ""), _way_back(request)
    if language not in choice.names():
        return render(request, "languages/choose.html", {"names": choice.names(), "next": onward})
    if isinstance(request.user, Player) and "newcomer" not in request.POST:
        choice.store(request.user, language)
    request.LANGUAGE_CODE = language
    # A card's code goes back in the form that brought it, so that no address has it.
    response = HttpResponseRedirect(onward, preserve_request="code" in request.POST)
    choice.tell_browser(response, language)
    return response


def _way_back(request: HttpRequest) -> str:
    """Return the visitor's page, even a login's. An error page cannot name itself, but refers."""
    address = request.POST.get("next") or request.GET.get("next", "")
    if address.startswith("/") and url_has_allowed_host_and_scheme(address, None):
        return address
    referrer = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(referrer, request.get_host())
    return whole_page(referrer) if ours else "/"
