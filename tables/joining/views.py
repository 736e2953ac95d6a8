"""From a code or a link to the table, contest, group or person that it stands for."""

import re

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_noop
from django.views.decorators.cache import cache_control
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from tables.common.http import error_page
from tables.common.language import say
from tables.common.limits import (
    ALL_WRONG_CODES,
    CODE_FLOOD,
    ONE_OWNER,
    WRONG_CARDS,
    WRONG_CODES,
    WRONG_CODES_IN_A_FLOOD,
    address_of,
)
from tables.common.onward import next_page
from tables.common.refusals import Refused, sentence
from tables.joining import addresses, cards, returning
from tables.joining.forms import CodeForm, read_code
from tables.joining.sessions import SUSPENDED, let_in
from tables.languages.choice import for_newcomers
from tables.models import Contest, Group, Table

FULL_ADDRESS = re.compile("/(tables|contests)/[0-9a-f]{32}")
"""The address of a table or contest is an invitation too, and so gets pasted as a code."""
CANCELLED = gettext_noop("That contest was cancelled.")
NO_SUCH_CODE = gettext_noop(
    "Nothing open has that code. Check it, or ask the host: it may have changed, "
    "or everyone may have left the table."
)
NO_SUCH_CARD = gettext_noop(
    "No card has that code. Check it, or ask your host: it may have been replaced."
)


@for_newcomers
@login_not_required
@sensitive_post_parameters()
def join(request: HttpRequest, code: str = "") -> HttpResponse:
    """Lead to whatever has the `code` in the address, or the one that is typed."""
    sent = {"code": code} if code else request.POST if request.method == "POST" else None
    if sent and (address := FULL_ADDRESS.search(sent.get("code", ""))):
        return HttpResponseRedirect(f"{address[0]}/")
    form = CodeForm(sent)
    if form.is_valid():
        try:
            if len(code := form.cleaned_data["code"]) == cards.CARD_LENGTH:
                return _enter_by_card(request, code)
            return HttpResponseRedirect(_look_up(request, code))
        except Refused as error:
            form.add_error("code", sentence(error))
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


@for_newcomers
@login_not_required
def come_back(request: HttpRequest, key: str, token: str) -> HttpResponse:
    """Let the guest `key` back in. It takes a press, since a chat app opens any link it is sent."""
    try:
        if request.method == "POST":
            guest = returning.use_link(request, int(key), token)
            return let_in(request, guest, next_page(request) or "/")
        guest = returning.guest_of(int(key), token)
    except returning.UsedUp:
        advice = say("It works once, within an hour. Ask the host for another.")
        return error_page(404, say("That link is used up"), advice)
    return render(request, "joining/back.html", {"guest": guest, "next": next_page(request)})


def _enter_by_card(request: HttpRequest, code: str) -> HttpResponse:
    """Say whose card has `code`, or log them in. A typed code reaches no address, nor history."""
    if (holder := cards.holder(code)) is None:
        WRONG_CARDS.use(address_of(request, ONE_OWNER))
        raise Refused(say(NO_SUCH_CARD))
    if not holder.is_active:
        raise Refused(say(SUSPENDED))
    if request.POST.get("action") != "enter":
        return render(request, "joining/card.html", {"holder": holder, "code": code})
    places = holder.memberships.current().select_related("group")
    place = places.order_by("group__archived", "-pk").first()
    return let_in(request, holder, place.group.url if place else reverse("account"))


def _look_up(request: HttpRequest, code: str) -> str:
    """Return the address of whatever has `code`, counting a miss against `request`'s address."""
    asker = address_of(request, ONE_OWNER)
    # Past a limit a right code is refused as well, or the refusals would show which are wrong.
    (WRONG_CODES_IN_A_FLOOD if CODE_FLOOD.spent("") else WRONG_CODES).check(asker)
    ALL_WRONG_CODES.check("")
    if table := Table.objects.filter(code=code).only("token").first():
        return table.url
    if contest := Contest.objects.filter(code=code).first():
        # A code outlives its contest, so it must not lead a guesser to old results.
        if contest.ended_at is None or _was_in(contest, request.user.pk):
            return contest.url
        raise Refused(say("That contest is over.") if contest.started_at else say(CANCELLED))
    if group := Group.objects.filter(code=code).first():
        return reverse("group_invitation", args=[group.token, code])
    WRONG_CODES.take(asker)
    ALL_WRONG_CODES.take("")
    raise Refused(say(NO_SUCH_CODE))


def _was_in(contest: Contest, player_id: int | None) -> bool:
    entries = contest.entrants.filter(career__player=player_id, removed=False)
    return player_id is not None and (contest.host_id == player_id or entries.exists())
