"""Joining a group by its code, and a member's own page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from tables.common.language import say
from tables.common.refusals import Refused, sentence
from tables.groups import roster
from tables.groups.access import GroupRequest, for_the_group
from tables.groups.admission import NoPlace, why_no_place
from tables.groups.forms import MemberForm
from tables.joining import visitors
from tables.joining.sessions import let_in
from tables.models import Departure, Group, Player, name_key

PAGE = "groups/invitation.html"


@login_not_required
def invitation(request: HttpRequest, token: str, code: str) -> HttpResponse:
    """Say what joining the group at `token` means, or join it. It takes the group's `code`."""
    group, player = get_object_or_404(Group, token=token, code=code), request.user
    if group.member(player):
        return redirect(group.url)
    refusal = why_no_place(group, player)
    context: dict[str, object] = {"group": group, "refusal": refusal, "NoPlace": NoPlace}
    if refusal:
        return render(request, PAGE, context)
    former = group.members.filter(player=player.pk or 0).first()
    if former and name_key(former.name) not in roster.names_in(group):
        context["name_kept"] = former.name

    def enter(newcomer: Player, name: str = "") -> str:
        roster.join(group, newcomer, name or newcomer.plain_name)
        return group.url

    if not isinstance(player, Player) or player.is_guest:
        login = getattr(player, "password", None)
        response = visitors.as_named_guest(request, enter, PAGE, context)
        # Joining with a card from an earlier host logs every browser out.
        if isinstance(player, Player) and login not in (None, player.password):
            return let_in(request, player, group.url)
        return response
    initial = {"name": player.plain_name}
    form = MemberForm(initial | request.POST.dict() if request.POST else None, initial=initial)
    if form.is_valid():
        try:
            return redirect(enter(player, form.cleaned_data["name"]))
        except Refused as error:
            form.add_error(None, sentence(error))
    return render(request, PAGE, context | {"form": form})


def you(request: GroupRequest, token: str) -> HttpResponseBase:
    """Show a member how they stand in the group at `token`, or let one who is not managed leave."""
    leaving = request.POST.get("action") == "leave" and "confirmed" in request.POST
    places = request.user.memberships.filter(group__token=token, managed=False)
    if leaving and (member := places.first()):
        roster.remove(member.group, [member.pk], Departure.LEFT)
        messages.success(request, say("You have left the group."))
        return redirect("groups")
    return _standing(request, token)


@for_the_group
def _standing(request: GroupRequest) -> HttpResponse:
    if request.member is None:
        raise Http404
    return render(request, "groups/you.html", {"hosts": request.group.hosts.order_by("pk")})
