"""Saved plans: saving one, seeing them side by side, and one plan's own page."""

from itertools import count
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe
from django.views.decorators.vary import vary_on_headers

from gameplay.lab.ramps import COUNT_RANGE, Ramp
from gameplay.odds import Index
from gameplay.odds.strategy import UPCARDS, Kind
from tables.common.http import PlayerRequest, number_in
from tables.common.lanes import ODDS, in_lane
from tables.common.language import say
from tables.common.refusals import Refused, sentence
from tables.lab.forms import LabForm, settings_of
from tables.lab.report import Report, roughly
from tables.lab.views import ask
from tables.models import Plan, name_key
from tables.plans import services

_page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


class Measured(NamedTuple):
    """A plan, with its figures as far as its run has got."""

    plan: Plan
    form: LabForm
    report: Report | None
    sharpening: bool
    """Whether more rounds are to come."""
    refusal: str

    @property
    def in_the_lab(self) -> str:
        """The address at which the plan can be changed."""
        return reverse("lab", query=settings_of(self.plan) | {"editing": self.plan.pk})


@in_lane(ODDS)
@require_safe
@vary_on_headers("HX-Request")
def compare(request: PlayerRequest) -> HttpResponse:
    """Show the player's plans side by side."""
    lines = [_measured(request, plan) for plan in services.plans_of(request.user)]
    context = {"lines": lines, "roughly": roughly, "most": services.MAX_PLANS}
    return render(request, "lab/comparison.html" if request.htmx else "lab/plans.html", context)


@_page_with_a_form
def save(request: PlayerRequest) -> HttpResponse:
    """Ask for a name for the settings in the address, and save them under it."""
    form = LabForm.from_address(request.GET)
    if form.errors:  # The lab says what is wrong.
        return redirect(reverse("lab", query=request.GET))
    plans, key = services.plans_of(request.user), number_in(request.GET, "editing")
    editing = next((plan for plan in plans if plan.pk == key), None)
    plan, refusal = form.plan, ""
    plan.name = editing.name if editing else _free_name(plans)
    plan.current = not editing or editing.current
    if request.method == "POST":
        plan.name, plan.current = request.POST.get("name", ""), "current" in request.POST
        try:
            saved = services.save(request.user, plan, plan.current)
        except Refused as error:
            refusal = sentence(error)
        else:
            messages.success(request, say("The plan is saved."))
            return redirect("plan", saved.pk)
    context = {
        "plan": plan,
        "form": form,
        "plans": plans,
        "most": services.MAX_PLANS,
        "refusal": refusal,
        "back": reverse("lab", query=request.GET),
    }
    return render(request, "lab/save.html", context, status=400 if refusal else 200)


@in_lane(ODDS)
@_page_with_a_form
def sheet(request: PlayerRequest, key: int) -> HttpResponse:
    """Show a plan as it prints, or rename it or make it current."""
    if request.method == "POST" and not request.user.plans.filter(pk=key).exists():
        messages.info(request, say("That plan has been deleted."))
        return redirect("plans")
    plan, refusal = get_object_or_404(request.user.plans, pk=key), ""
    if request.method == "POST":
        try:
            if request.POST.get("action") == "current":
                services.make_current(request.user, key)
            else:
                services.rename(request.user, key, request.POST.get("name", ""))
            return redirect("plan", key)
        except Refused as error:
            refusal = sentence(error)
    line = _measured(request, plan)
    context: dict[str, Any] = {"line": line, "roughly": roughly, "refusal": refusal}
    if not line.form.errors:
        setup = line.form.setup
        context["steps"] = _steps(setup.ramp or Ramp())
        context["indices"] = sorted(setup.played.indices, key=_place_in_chart)
    return render(request, "lab/plan.html", context, status=400 if refusal else 200)


@_page_with_a_form
def delete(request: PlayerRequest, key: int) -> HttpResponse:
    """Ask whether to delete a plan, and do so once that is `confirmed`."""
    if "confirmed" in request.POST:
        services.delete(request.user, key)
    elif plan := request.user.plans.filter(pk=key).first():
        others = request.user.plans.exclude(pk=key).exists()
        return render(request, "lab/delete.html", {"plan": plan, "others": others})
    return redirect("plans")  # Also for a second press, or Back, when the plan is gone.


def _measured(request: PlayerRequest, plan: Plan) -> Measured:
    form = LabForm.of(plan)
    progress, refusal = ask(request, form)
    report = Report(form, progress.tally) if progress and progress.tally.rounds else None
    if progress and progress.failed:
        refusal = say("The simulator keeps stopping on this plan. Try again in a few minutes.")
    return Measured(
        plan, form, report, bool(progress and not (progress.finished or refusal)), refusal
    )


def _place_in_chart(one: Index) -> tuple[int, ...]:
    return list(Kind).index(one.row.kind), one.row.number, UPCARDS.index(one.upcard), one.index


def _free_name(plans: list[Plan]) -> str:
    taken = {name_key(plan.name) for plan in plans}
    names = (say("Plan {number}", number=n) for n in count(len(plans) + 1))
    return next(name for name in names if name_key(name) not in taken)


def _steps(ramp: Ramp) -> list[tuple[int | None, int | None, int]]:
    """Return each bet of `ramp`: its first and last count, or `None` for no end, and units."""
    starts = [at for at in COUNT_RANGE[1:] if ramp.units(at) != ramp.units(at - 1)]
    ends = zip([None, *starts], [*(at - 1 for at in starts), None], strict=True)
    return [(a, b, ramp.units(COUNT_RANGE[0] if a is None else a)) for a, b in ends]
