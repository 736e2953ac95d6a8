"""A host's deleting of members, which takes a managed one's whole account."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from tables.accounts import services
from tables.common.http import numbers_in
from tables.common.lanes import ODDS, in_lane
from tables.common.language import say
from tables.common.onward import not_a_page
from tables.groups import roster
from tables.groups.access import GroupRequest, for_hosts
from tables.groups.work import leaving
from tables.models import Member, Player
from tables.play.services import DamagedTable


@in_lane(ODDS, only="POST")
@not_a_page
@for_hosts
def delete(request: GroupRequest) -> HttpResponse:
    """Delete the members that are the confirmed form's `target`."""
    group = request.group
    if "confirmed" not in request.POST:
        return redirect("group_people", group.token)
    try:
        members = list(group.members.filter(pk__in=numbers_in(request.POST, "target")))
        leaving.erase_results(members)  # Together, so that each contest is ranked again only once.
        for member in members:
            if member.player and member.managed and not _belongs_elsewhere(member, request.user):
                services.delete_account(member.player)
            else:
                roster.erase_member(member)
    except DamagedTable:
        messages.error(request, say("A member's table is damaged. Ask whoever hosts this site."))
    else:
        messages.success(request, say("They are deleted, with their marks."))
    return redirect("group_people", group.token)


def _belongs_elsewhere(member: Member, host: Player) -> bool:
    """Return whether `member` is in another group, or has marks in one that is not of `host`."""
    others = Member.objects.filter(player=member.player_id).exclude(pk=member.pk)
    return others.current().exists() or others.exclude(group__hosts=host).exists()
