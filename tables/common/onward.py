"""Where a visitor goes after logging in: always to a whole page of this site."""

import re
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

NOT_PAGES = re.compile("/(edge|events|first-hands|learn/count|login|logout|signup)/")
"""Addresses that give a fragment or a stream, take only a POST, or would lead in a circle."""
MAX_ADDRESS = 500


def whole_page(address: str) -> str:
    """Return the local `address` if it is a page, or else the nearest page above it."""
    parts = urlsplit(address[:MAX_ADDRESS])
    steps = [step for step in parts.path.split("/") if step]
    while steps:
        path = f"/{'/'.join(steps)}/"
        if not NOT_PAGES.search(path) and is_valid_path(path):
            return f"{path}?{parts.query}" if parts.query and path == parts.path else path
        steps.pop()
    return "/"


def next_page(request: HttpRequest) -> str:
    """Return the page that the field `next` of `request` leads to, or nothing if it has none."""
    address = request.POST.get("next") or request.GET.get("next", "")
    local = url_has_allowed_host_and_scheme(address, request.get_host(), request.is_secure())
    return whole_page(address) if local else ""


def ask_to_log_in(request: HttpRequest) -> HttpResponse:
    """Return a redirect to the login page, which leads back to the page behind `request`."""
    query = {"next": whole_page(request.get_full_path())}
    if request.htmx:  # type: ignore[attr-defined]
        # The whole tab must go: htmx would swap a plain redirect's login page into the table.
        return HttpResponseClientRedirect(reverse("login", query=query | {"expired": "1"}))
    return HttpResponseRedirect(reverse("login", query=query))
