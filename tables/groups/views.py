"""The list of a player's groups, and starting one."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from tables.common import repeats
from tables.common.http import PlayerRequest
from tables.common.refusals import Refused, sentence
from tables.groups import services
from tables.groups.forms import GroupForm
from tables.groups.selectors import groups_of


@require_safe
def groups(request: PlayerRequest) -> HttpResponse:
    """List every group that the player hosts or is in."""
    context = {"groups": groups_of(request.user), "most": services.MAX_GROUPS}
    return render(request, "groups/list.html", context)


def new_group(request: PlayerRequest) -> HttpResponse:
    """Start a group, with the player as its host. A guest is told that it takes an account."""
    host = request.user
    form = GroupForm(request.POST if request.method == "POST" else None)

    def start() -> str:
        return services.open_group(form.cleaned_data["name"], host).url

    if not host.is_guest and form.is_valid():
        try:
            return redirect(repeats.once(request, host, start))
        except Refused as error:
            form.add_error(None, sentence(error))
    status = 403 if host.is_guest and form.is_bound else 200
    return render(request, "groups/new.html", {"form": form}, status=status)
