"""A group's first page."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.contests import in_groups
from tables.groups.access import GroupRequest, for_the_group
from tables.groups.work.agenda import Agenda
from tables.groups.work.progress import pieces_of


@require_safe
@for_the_group
def home(request: GroupRequest) -> HttpResponse:
    """Show a member what is due and what is done, and a host how far the members have got."""
    group, context = request.group, dict[str, Any]()
    if request.member:
        context["agenda"] = Agenda.of([request.member])
    if request.is_host:
        context["pieces"], context["members"] = pieces_of(group), group.roster.count()
        context["refusal"] = in_groups.why_no_work(group)
    return render(request, "groups/home.html", context)
