"""A group's name and hosts, and archiving or deleting it."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.common import repeats
from tables.common.http import number_in
from tables.common.lanes import ODDS, in_lane
from tables.common.refusals import Refused, sentence
from tables.groups import services
from tables.groups.access import GroupRequest, for_hosts
from tables.groups.forms import GroupForm, HostForm
from tables.groups.people import NOT_AN_ACTION


@in_lane(ODDS, only="POST")
def options(request: GroupRequest, token: str) -> HttpResponseBase:
    """Serve the settings of the group at `token`. A repeat may find that it is no longer theirs."""
    if (receipt := repeats.earlier(request)) and not request.user.hosted_groups.filter(token=token):
        return redirect(receipt.onward)
    return _options(request, token)


@for_hosts
def _options(request: GroupRequest) -> HttpResponse:
    group, action = request.group, request.POST.get("action", "")
    naming = GroupForm(request.POST if action == "rename" else None, initial={"name": group.name})
    hosting = HostForm(request.POST if action == "add_host" else None)
    if action in ("delete", "step_down") and "confirmed" not in request.POST:
        return redirect(f"{request.path}?ask={action}")
    if request.method == "POST" and not (naming.errors or hosting.errors):
        try:
            return redirect(_act(request, action, naming, hosting))
        except Refused as error:
            if not hosting.is_bound:
                messages.error(request, sentence(error))
                return redirect(request.path)
            hosting.add_error("username", sentence(error))
    context = {"naming": naming, "hosting": hosting, "hosts": list(group.hosts.order_by("pk"))}
    if (ask := request.GET.get("ask")) in ("delete", "step_down"):
        return render(request, "groups/delete.html", context | {"ask": ask})
    return render(request, "groups/settings.html", context)


def _act(request: GroupRequest, action: str, naming: GroupForm, hosting: HostForm) -> str:
    """Do `action`, and return the address that it leads to."""
    group = request.group
    match action:
        case "rename":
            services.change(group, name=naming.cleaned_data["name"])
            messages.success(request, "The name is saved.")
        case "add_host":
            services.add_host(group, hosting.cleaned_data["username"])
        case "remove_host" if (other := number_in(request.POST, "host")) != request.user.pk:
            services.remove_host(group, other or 0)
        case "archive" | "restore":
            services.change(group, archived=action == "archive")
        case "step_down":
            _leave_receipt(request)
            services.remove_host(group, request.user.pk)
            messages.success(request, "You are no longer a host of that group.")
            return reverse("groups")
        case "delete":
            _leave_receipt(request)
            services.delete_group(group)
            messages.success(request, "The group is deleted.")
            return reverse("groups")
        case _:
            raise Refused(NOT_AN_ACTION)
    return request.path


def _leave_receipt(request: GroupRequest) -> None:
    with repeats.receipt(request) as receipt:
        receipt.onward = reverse("groups")
