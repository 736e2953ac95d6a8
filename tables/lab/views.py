"""The lab page, and its download."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from gameplay.counting import COUNTS
from gameplay.odds import betting_correlation
from tables.coach.methods import current_plan
from tables.common.http import PlayerRequest, attachment, number_in
from tables.common.lanes import DOWNLOADS, ODDS, in_lane
from tables.common.refusals import sentence
from tables.common.spreadsheets import csv_chunks
from tables.display.plots import as_percent
from tables.lab import report, runs
from tables.lab.forms import LabForm, settings_of
from tables.plans.services import plans_of


@in_lane(ODDS)
@require_safe
@vary_on_headers("HX-Request")
def lab(request: PlayerRequest) -> HttpResponse:
    """Show what the settings in the address come to, as far as their run has got."""
    form, progress, refusal = _ask(request)
    seen = number_in(request.GET, "seen")
    if request.htmx and progress and progress.tally.rounds == seen and not progress.failed:
        return HttpResponse(status=204)  # The page that asks has the latest figures.
    template = "lab/results.html" if request.htmx else "lab/lab.html"
    return render(request, template, _context(request, form, progress, refusal))


@in_lane(DOWNLOADS)
@require_safe
def download(request: PlayerRequest) -> HttpResponseBase:
    """Give the same results as CSV, or the page if there are none to give."""
    form, progress, refusal = _ask(request)
    if not progress or not progress.tally.rounds:
        context = _context(request, form, progress, refusal)
        return render(request, "lab/lab.html", context, status=400 if form.errors else 200)
    chunks = csv_chunks(report.COLUMNS, [list(report.Report(form, progress.tally).rows())])
    return attachment(chunks, "text/csv", "blackjack-lab.csv")


def ask(request: PlayerRequest, form: LabForm) -> tuple[runs.RunStatus | None, str]:
    """Return the progress of the run that `form` needs, or why that was refused."""
    try:
        return None if form.errors else runs.ask(form.setup, request.user.pk), ""
    except runs.LabIsBusy as error:
        return None, sentence(error)


def _ask(request: PlayerRequest) -> tuple[LabForm, runs.RunStatus | None, str]:
    """Return the settings in the address, or else the current plan's, and what `ask` gives."""
    plan = None if _has_settings(request) else current_plan(request.user.pk)
    form = LabForm.of(plan) if plan else LabForm.from_address(request.GET)
    return form, *ask(request, form)


def _has_settings(request: PlayerRequest) -> bool:
    return bool(request.GET.keys() & LabForm.base_fields.keys())


def _context(
    request: PlayerRequest, form: LabForm, progress: runs.RunStatus | None, refusal: str
) -> dict[str, Any]:
    def address(name: str, **changes: object) -> str:
        started_from = {"editing": editing.pk} if editing else {}
        return reverse(name, query=form.settings | started_from | changes)

    plans, key = plans_of(request.user), number_in(request.GET, "editing")
    editing = next(
        (p for p in plans if (p.pk == key if _has_settings(request) else p.current)), None
    )
    same = [] if form.errors else [p for p in plans if settings_of(p) == settings_of(form.plan)]
    context = {
        "form": form,
        "progress": progress,
        "refusal": refusal,
        "address": address,
        "plans": plans,
        "editing": editing,
        "saved": max(same, key=lambda plan: (plan == editing, plan.current), default=None),
        "goal": runs.ROUNDS,
        "report": None,
    }
    if not progress or not progress.tally.rounds:
        return context
    setup = form.setup
    counts = COUNTS | {setup.count.name: setup.count}
    return context | {
        "report": report.Report(form, progress.tally),
        "roughly": report.roughly,
        "as_percent": as_percent,
        "correlations": {one: betting_correlation(setup.rules, one) for one in counts.values()},
    }
