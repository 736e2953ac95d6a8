"""The lab page, and its download."""

from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from gameplay.counting import COUNTS
from gameplay.odds import betting_correlation
from tables.common.http import PlayerRequest, attachment
from tables.common.spreadsheets import csv_chunks
from tables.lab import report, runs
from tables.lab.forms import LabForm


@require_safe
@vary_on_headers("HX-Request")
def lab(request: PlayerRequest) -> HttpResponse:
    """Show what the settings in the address come to, as far as their run has got."""
    context = _results(request)
    template = "lab/results.html" if request.htmx else "lab/lab.html"
    return render(request, template, context | {"fragment": bool(request.htmx)})


@require_safe
def download(request: PlayerRequest) -> HttpResponseBase:
    """Give the same results as CSV, or the page if there are none to give."""
    context = _results(request)
    if not context["report"]:
        status = 400 if context["form"].errors else 200
        return render(request, "lab/lab.html", context | {"fragment": False}, status=status)
    chunks = csv_chunks(report.COLUMNS, [list(context["report"].rows())])
    return attachment(chunks, "text/csv", "blackjack-lab.csv")


def _results(request: PlayerRequest) -> dict[str, Any]:
    form = LabForm.from_address(request.GET)
    context: dict[str, Any] = {"form": form, "progress": None, "report": None, "refusal": ""}
    if form.errors:
        return context
    try:
        progress = runs.ask(form.setup, request.user.pk)
    except runs.LabIsBusy as error:
        return context | {"refusal": str(error)}

    def address(name: str, **changes: object) -> str:
        return reverse(
            name, query={k: v for k, v in form.data.items() if k in form.fields} | changes
        )

    context |= {"progress": progress, "goal": runs.ROUNDS, "address": address}
    if not progress.tally.rounds:
        return context
    setup = form.setup
    counts = COUNTS | {setup.count.name: setup.count}
    help_at_table = {
        "count": setup.count.name,
        "ramp": str(setup.ramp),
        "unit": form.cleaned_data["unit"],
        "indices": int(setup.play == "indices"),
    }
    return context | {
        "report": report.Report(form, progress.tally),
        "roughly": report.roughly,
        "correlations": {one: betting_correlation(setup.rules, one) for one in counts.values()},
        "practise": reverse("coach_options", query=help_at_table),
    }
