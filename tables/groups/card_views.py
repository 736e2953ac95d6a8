"""The sheet of cards to print."""

from datetime import timedelta
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone, translation
from django.views.decorators.debug import sensitive_variables
from django.views.decorators.http import require_safe

from tables.common.http import number_in
from tables.common.lanes import ODDS, in_lane
from tables.common.language import say
from tables.common.priority import give_way
from tables.groups import roster
from tables.groups.access import GroupRequest, for_hosts
from tables.groups.forms import CardLanguageForm
from tables.groups.selectors import in_order
from tables.joining import addresses, cards
from tables.languages import choice

SHOWN_FOR = timedelta(days=1)
"""A host may stay logged in for weeks on a classroom's computer, where a pupil could copy them."""


class Printed(NamedTuple):
    """What is on one card."""

    name: str
    code: addresses.JoinCode


@in_lane(ODDS)
@require_safe
@for_hosts
@sensitive_variables()
def sheet(request: GroupRequest) -> HttpResponse:
    """Show the cards that this browser made lately, or those `after` one. QR codes are slow."""
    printed = printable(request, number_in(request.GET, "after") or 0)
    chosen = request.group.card_language
    language = chosen if chosen in choice.names() else request.LANGUAGE_CODE
    with translation.override(language):
        how = say("Scan this, or type the code at the address below. Keep it to yourself.")
    context = {
        "cards": printed,
        "qr": _qr,
        "how": how,
        "card_language": language,
        "printing": CardLanguageForm(initial={"card_language": chosen}),
    }
    return render(request, "groups/cards.html", context)


def _qr(link: str) -> str:
    give_way()  # A full group's sheet takes over a second.
    return addresses.qr(link)


def printable(request: GroupRequest, after: int = 0) -> list[Printed]:
    """Return the cards with keys above `after` that the browser behind `request` can show."""
    secret, site = cards.printer(request), addresses.site_address(request)
    holders = request.group.roster.filter(
        managed=True,
        player__login_card__pk__gt=after,
        player__login_card__issued_at__gt=timezone.now() - SHOWN_FOR,
    )
    return [
        Printed(member.name, addresses.JoinCode(code, site))
        for member in in_order(holders.select_related("player__login_card"))
        if member.player and (code := cards.code_on(member.player.login_card, secret))
    ]


def known_card(request: GroupRequest) -> int:
    """Return the group's latest card as it was when the form in `request` was drawn."""
    latest = number_in(request.POST, "latest")
    return roster.latest_card(request.group) if latest is None else latest


def to_new_cards(request: GroupRequest, latest: int) -> HttpResponse:
    """Lead to the cards that are newer than `latest`."""
    return redirect(reverse("group_cards", args=[request.group.token], query={"after": latest}))
