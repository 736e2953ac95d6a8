"""The chart and the calculator."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from gameplay import BlackjackError
from gameplay.odds import basic_strategy, evaluate, usual_plays
from tables.coach.mistakes import errors_by_cell
from tables.common.lanes import ODDS, in_lane
from tables.common.refusals import sentence
from tables.history.selectors import career_of, yardstick_of
from tables.learn import setups
from tables.learn.exercises.indices import TOP
from tables.models import Player


@in_lane(ODDS)
@login_not_required
def chart(request: HttpRequest) -> HttpResponse:
    """Show basic strategy, with the player's errors marked or, if asked, a count's indices."""
    (form, setup), counted = setups.asked_for(request), "indices" in request.GET
    tops = ["plan", *TOP.options] if setup.indices else list(TOP.options)
    if (top := request.GET.get("indices", "")) not in tops:
        top = "plan" if setup.indices else TOP.default
    chosen = setup if top == "plan" else replace(setup, indices=top)
    played = chosen.played.indices if counted else ()
    every = replace(setup, indices="all").played.indices if counted and top != "plan" else ()
    by_cell = defaultdict(list)
    for index in played:
        by_cell[index.row, index.upcard].append(index)
    errors = {}
    if isinstance(request.user, Player) and not counted:
        career = career_of(request.user)
        errors = errors_by_cell(career, form.rules, yardstick_of(career))
    context = {
        "rules_form": form,
        "setup": setup,
        "counts": setups.counts_on_offer(setup),
        "strategy": basic_strategy(form.rules),
        "usual": usual_plays(form.rules),
        "errors": errors,
        "counted": counted,
        "top": top,
        "tops": tops,
        "indices": played if top == "plan" else every,
        "by_cell": dict(by_cell),
    }
    return render(request, "learn/chart.html", context)


@in_lane(ODDS)
@login_not_required
def calculator(request: HttpRequest) -> HttpResponse:
    """Show what each action is worth for the hand in the query."""
    form, _ = setups.asked_for(request)
    typed = {name: request.GET.get(name, "") for name in ("hand", "up", "seen")}
    context: dict[str, Any] = {"form": form, "typed": typed, "advice": None, "error": ""}
    if any(typed.values()):
        try:
            context["advice"] = evaluate(form.rules, **typed)
        except BlackjackError as error:
            context["error"] = sentence(error)
    return render(request, "learn/calculator.html", context)
