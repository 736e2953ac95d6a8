"""A group's first page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.groups.access import GroupRequest, for_the_group


@require_safe
@for_the_group
def home(request: GroupRequest) -> HttpResponse:
    """Show the group to a host or a member."""
    return render(request, "groups/home.html")
