"""From a code or a link to the table or contest that it stands for."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from tables.common.http import error_page
from tables.common.limits import (
    ALL_WRONG_CODES,
    CODE_FLOOD,
    WRONG_CODES,
    WRONG_CODES_IN_A_FLOOD,
    address_of,
)
from tables.common.onward import next_page
from tables.joining import addresses, returning
from tables.joining.forms import CodeForm, read_code
from tables.joining.sessions import let_in
from tables.models import Contest, Table

CAMPUS = 48
"""The IPv6 prefix that one owner can easily have, and so counts as one guesser."""


@login_not_required
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    """Lead to whatever has the `code` in the address, or the one that is typed."""
    sent = request.POST if request.method == "POST" else {"code": code} if code else None
    form = CodeForm(sent)
    if form.is_valid():
        if address := _look_up(form.cleaned_data["code"], address_of(request, CAMPUS)):
            return HttpResponseRedirect(address)
        form.add_error(
            "code", "Nothing has that code. Check it, or ask the host: it may have changed."
        )
    return render(request, "joining/join.html", {"form": form})


@login_not_required
@require_safe
@cache_control(private=True, max_age=3600)
def qr(request: HttpRequest, code: str) -> HttpResponse:
    """Draw the link for `code`, without looking it up: this must not tell which codes exist."""
    if read_code(code) != code:
        raise Http404
    link = addresses.JoinCode(code, addresses.site_address(request)).link
    return HttpResponse(addresses.qr(link), content_type="image/svg+xml")


@login_not_required
def come_back(request: HttpRequest, key: str, token: str) -> HttpResponse:
    """Let the guest `key` back in. It takes a press, since a chat app opens any link it is sent."""
    posted = request.method == "POST"
    guest = (returning.use_link if posted else returning.guest_of)(request, int(key), token)
    if guest is None:
        advice = "It works once, within an hour. Ask the host for another."
        return error_page(404, "That link is used up", advice)
    if posted:
        return let_in(request, guest, next_page(request) or "/")
    return render(request, "joining/back.html", {"guest": guest, "next": next_page(request)})


def _look_up(code: str, asker: str) -> str | None:
    """Return the address of whatever has `code`, counting a miss against the address `asker`."""
    # Past a limit a right code is refused as well, or the refusals would show which are wrong.
    (WRONG_CODES_IN_A_FLOOD if CODE_FLOOD.spent("") else WRONG_CODES).check(asker)
    ALL_WRONG_CODES.check("")
    found = (
        Table.objects.filter(code=code).only("token").first()
        or Contest.objects.filter(code=code).only("token").first()
    )
    if found:
        return found.url
    WRONG_CODES.take(asker)
    ALL_WRONG_CODES.take("")
    return None
