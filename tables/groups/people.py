"""The hosts' pages for the people in a group."""

from typing import Any

from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_noop

from tables.common.http import numbers_in
from tables.common.language import say
from tables.common.refusals import Refused, sentence
from tables.groups import card_views, roster, services
from tables.groups.access import GroupRequest, for_hosts
from tables.groups.adding import add_from_list
from tables.groups.admission import why_no_list
from tables.groups.forms import ListForm, MemberForm
from tables.groups.selectors import in_order
from tables.joining import addresses, cards
from tables.models import Departure, Group, LoginCard, Member
from tables.models.groups import MAX_MEMBERS

NOT_AN_ACTION = gettext_noop("That is not something to do here. Use the buttons on the page.")


@for_hosts
def people(request: GroupRequest) -> HttpResponse:
    """List the members, with the ways to bring more in, or act on one of those."""
    group, action = request.group, request.POST.get("action")
    form = ListForm(request.POST if action in ("add", "check") else None)
    if form.is_valid() and (answer := add_from_list(request, form)):
        return answer
    if action == "first_cards":
        roster.give_first_cards(group, cards.printer(request))
        return card_views.to_new_cards(request, card_views.known_card(request))
    if request.method == "POST" and not form.is_bound:
        _set_door(request, action)
        return redirect("group_people", group.token)
    has_card = Exists(LoginCard.objects.filter(player=OuterRef("player")))
    everyone = in_order(group.members.annotate(has_card=has_card).select_related("player"))
    context = {
        "form": form,
        "most": MAX_MEMBERS,
        "members": [one for one in everyone if not one.departure],
        "former": [one for one in everyone if one.departure],
        "no_list": why_no_list(group, request.user),
        "latest": roster.latest_card(group),
        "printable": len(card_views.printable(request)),
        "can_move": bool(_other_groups(request)),
        "join": addresses.JoinCode(group.code, addresses.site_address(request)),
    }
    return render(request, "groups/people.html", context)


@for_hosts
def person(request: GroupRequest, key: str) -> HttpResponse:
    """Show what can be done for the member `key`, or rename them."""
    member = get_object_or_404(request.group.members, pk=key)
    sent = request.POST if request.method == "POST" else None
    form = MemberForm(sent, initial={"name": member.name})
    if form.is_valid():
        try:
            roster.rename(member, form.cleaned_data["name"])
        except Refused as error:
            form.add_error("name", sentence(error))
        else:
            messages.success(request, say("The name is saved."))
            return redirect("group_people", request.group.token)
    context = {"member": member, "form": form, "can_move": bool(_other_groups(request))}
    return render(request, "groups/person.html", context)


@for_hosts
def change(request: GroupRequest) -> HttpResponse:
    """Ask whether to do an `action` to the members that are its `target`, or do it."""
    group, sent = request.group, request.POST if request.method == "POST" else request.GET
    action = sent.get("action", "")
    context: dict[str, Any] = {"action": action, "error": "", "others": _other_groups(request)}
    if request.method == "POST" and "confirmed" in sent:
        try:
            return _change(request, action, numbers_in(sent, "target"))
        except Refused as error:
            context["error"] = sentence(error)
    chosen = _chosen(group, sent)
    if not chosen or (action == "move" and not context["others"]):
        messages.success(request, say("Nothing was changed. Tick the members that it is for."))
        return redirect("group_people", group.token)
    context |= {"chosen": chosen, "latest": roster.latest_card(group)}
    return render(request, "groups/change.html", context)


def _set_door(request: GroupRequest, action: str | None) -> None:
    match action:
        case "lock" | "unlock":
            services.change(request.group, locked=action == "lock")
        case "new_code":
            services.change_code(request.group, request.POST.get("code", ""))
        case _:
            messages.error(request, say(NOT_AN_ACTION))


def _chosen(group: Group, sent: QueryDict) -> list[Member]:
    """Return those of the members that `sent` names to whom its action can be done."""
    managed = group.roster.filter(managed=True)
    able = {
        "cards": managed,
        "release": managed,
        "move": group.roster,
        "remove": group.roster,
        "readmit": group.members.filter(departure=Departure.REMOVED).exclude(player=None),
        "delete": group.members.all(),
    }.get(sent.get("action", ""), group.members.none())
    return in_order(able if "all" in sent else able.filter(pk__in=numbers_in(sent, "target")))


def _change(request: GroupRequest, action: str, keys: list[int]) -> HttpResponse:
    group = request.group
    match action:
        case "cards":
            latest = card_views.known_card(request)
            roster.replace_cards(group, keys, latest, cards.printer(request))
            return card_views.to_new_cards(request, latest)
        case "release":
            roster.release(group, keys)
            messages.success(request, say("They are released, and can now add a password."))
        case "remove":
            roster.remove(group, keys)
            messages.success(request, say("They are out of the group."))
        case "readmit":
            roster.lift_removal(group, keys)
            messages.success(request, say("They can join again by the group's code."))
        case "move":
            wanted = numbers_in(request.POST, "to")
            if not (to := next((one for one in _other_groups(request) if one.pk in wanted), None)):
                raise Refused(say("Choose another of your groups."))
            roster.move(group, keys, to)
            messages.success(request, say("They are now in {group}.", group=to.name))
        case _:
            raise Refused(say(NOT_AN_ACTION))
    return redirect("group_people", group.token)


def _other_groups(request: GroupRequest) -> list[Group]:
    """Return the groups to which the host behind `request` can move members."""
    hosted = request.user.hosted_groups.filter(archived=False)
    return list(hosted.exclude(pk=request.group.pk).order_by("name", "pk"))
