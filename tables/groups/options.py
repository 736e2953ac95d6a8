"""A group's name and hosts, and archiving or deleting it."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from tables.common import repeats
from tables.common.http import number_in
from tables.common.lanes import ODDS, in_lane
from tables.common.language import say
from tables.common.onward import next_page
from tables.common.refusals import Refused, sentence
from tables.groups import services
from tables.groups.access import GroupRequest, for_hosts
from tables.groups.forms import CardLanguageForm, GroupForm, HostForm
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
    context["printing"] = CardLanguageForm(initial={"card_language": group.card_language})
    if (ask := request.GET.get("ask")) in ("delete", "step_down"):
        return render(request, "groups/delete.html", context | {"ask": ask})
    return render(request, "groups/settings.html", context)


def _act(request: GroupRequest, action: str, naming: GroupForm, hosting: HostForm) -> str:
    """Do `action`, and return the address that it leads to."""
    group = request.group
    match action:
        case "rename":
            services.change(group, name=naming.cleaned_data["name"])
            messages.success(request, say("The name is saved."))
        case "card_language" if (printing := CardLanguageForm(request.POST)).is_valid():
            services.change(group, **printing.cleaned_data)
            messages.success(request, say("The language of the cards is saved."))
            return next_page(request) or request.path
        case "add_host":
            services.add_host(group, hosting.cleaned_data["username"])
        case "remove_host" if (other := number_in(request.POST, "host")) != request.user.pk:
            services.remove_host(group, other or 0)
            said = say(
                "They are no longer a host. If they kept any cards, replace those under People."
            )
            messages.success(request, said)
        case "archive" | "restore":
            services.change(group, archived=action == "archive")
        case "step_down":
            _leave_receipt(request)
            services.remove_host(group, request.user.pk)
            messages.success(request, say("You are no longer a host of that group."))
            return reverse("groups")
        case "delete":
            _leave_receipt(request)
            services.delete_group(group)
            messages.success(request, say("The group is deleted."))
            return reverse("groups")
        case _:
            raise Refused(say(NOT_AN_ACTION))
    return request.path


def _leave_receipt(request: GroupRequest) -> None:
    with repeats.receipt(request) as receipt:
        receipt.onward = reverse("groups")
