"""The page that opens a practice table."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from tables.coach.methods import Method, current_plan
from tables.coach.options import options_of
from tables.common.http import PlayerRequest, number_in
from tables.common.lanes import ODDS, in_lane
from tables.joining.visitors import as_guest
from tables.lab.forms import LabForm
from tables.learn import practice
from tables.learn.setups import ChoicesForm
from tables.learn.views.steps import open_once
from tables.models import Plan


@in_lane(ODDS, only="POST")
@require_http_methods(["GET", "HEAD", "POST"])
def practise(request: PlayerRequest) -> HttpResponse:
    """Say how a table would run the plan in the address, or open that table. Nothing is saved."""
    if (plan := _plan_in(request)) is None:  # The lab says what is wrong, or offers a plan.
        return redirect(reverse("lab", query=request.GET))
    usual = options_of(request.user)
    form = ChoicesForm(
        practice.CHOICES,
        request.POST if request.method == "POST" else None,
        initial={"pace": str(usual.pace), "view": "hidden" if usual.realistic else "shown"},
    )
    if form.is_valid():
        opens = practice.table_for(plan, usual, form.cleaned_data)
        return as_guest(request, lambda player: open_once(request, player, opens))
    context = {
        "plan": plan,
        "method": Method.of(plan),
        "form": form,
        "computers": practice.computers(plan),
        "obstacles": practice.obstacles(plan),
        "yardstick": practice.yardstick_for(plan, usual),
        "usual": usual,
    }
    return render(request, "learn/practice.html", context)


def _plan_in(request: PlayerRequest) -> Plan | None:
    """Return the plan that the address gives, by key or as the lab's settings, or the current."""
    if "plan" in request.GET:
        return get_object_or_404(request.user.plans, pk=number_in(request.GET, "plan"))
    if not request.GET.keys() & LabForm.base_fields.keys():
        return current_plan(request.user.pk)
    form = LabForm.from_address(request.GET)
    return None if form.errors else form.plan
