"""Who may see a group. To everyone else it does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, TypeAlias

from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404

from tables.common.http import PlayerRequest
from tables.models import Group, Member


class GroupRequest(PlayerRequest):
    """A request from one of a group's people, who may be both a host and a member."""

    group: Group
    is_host: bool
    member: Member | None


GroupView: TypeAlias = Callable[Concatenate[GroupRequest, ...], HttpResponseBase]


def for_the_group(view: GroupView, hosts_only: bool = False) -> Callable[..., HttpResponseBase]:
    """Return `view` for a group's hosts and members. The address's `token` becomes the group."""

    @wraps(view)
    def guarded(request: GroupRequest, token: str, **more: Any) -> HttpResponseBase:
        request.group = group = get_object_or_404(Group, token=token)
        request.is_host, request.member = group.is_host(request.user), group.member(request.user)
        if not (request.is_host or (request.member and not hosts_only)):
            raise Http404
        return view(request, **more)

    return guarded


def for_hosts(view: GroupView) -> Callable[..., HttpResponseBase]:
    """Return `view` as `for_the_group` does, but for the hosts alone."""
    return for_the_group(view, hosts_only=True)
