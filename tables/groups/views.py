"""Starting a group."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from tables.common import repeats
from tables.common.http import PlayerRequest
from tables.common.refusals import Refused, sentence
from tables.groups import services
from tables.groups.forms import GroupForm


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
