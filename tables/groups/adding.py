"""From a pasted list to new members, by way of a page that shows what was understood."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from tables.common.language import say
from tables.common.limits import address_of
from tables.common.refusals import Refused, sentence
from tables.groups import card_views, roster
from tables.groups.access import GroupRequest
from tables.groups.admission import why_no_list
from tables.groups.forms import ListForm, QuestionsForm
from tables.joining import cards
from tables.models import LoginCard, name_key


def add_from_list(request: GroupRequest, pasted: ListForm) -> HttpResponse | None:
    """Ask about the valid list `pasted`, or add it. Failing that, leave `pasted` to say why."""
    group, confirmed = request.group, "confirmed" in request.POST
    latest = card_views.known_card(request)
    # Those whom this very form has added are not counted, so that a repeat is read as it was.
    added = LoginCard.objects.filter(pk__gt=latest).values("player")
    members = set(
        map(name_key, group.roster.exclude(player__in=added).values_list("name", flat=True))
    )
    former = set(map(name_key, group.members.exclude(departure="").values_list("name", flat=True)))
    lines = pasted.cleaned_data["names"]
    form = QuestionsForm(members, former, lines, request.POST if confirmed else None)
    try:
        if form.is_valid():
            return _add(request, form.names, latest)
        if refusal := why_no_list(group, request.user):
            raise Refused(refusal)
        roster.check_room(group, len(form.plain))
    except Refused as error:
        pasted.add_error("names", sentence(error))
        return None
    context = {"form": form, "pasted": pasted, "latest": latest}
    return render(request, "groups/adding.html", context)


def _add(request: GroupRequest, names: list[str], latest: int) -> HttpResponse:
    roster.add(request.group, request.user, names, address_of(request), cards.printer(request))
    if card_views.printable(request, latest):
        return card_views.to_new_cards(request, latest)
    messages.success(request, say("Nobody new was on that list."))
    return redirect("group_people", request.group.token)
