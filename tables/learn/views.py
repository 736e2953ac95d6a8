"""The chart, the drill and the calculator."""

import random
import threading
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from gameplay import BlackjackError, IllegalMove
from gameplay.cards import parse_deck
from gameplay.odds import basic_strategy, evaluate
from tables.coach import grading
from tables.common.http import PlayerRequest, number_in
from tables.common.rules_form import RulesForm
from tables.common.transactions import writing
from tables.display.dealing import DealingOrder
from tables.history.selectors import Scope
from tables.learn import drill as drills
from tables.models import Career

# Two of the server's threads at most, so that no flood of questions holds up a game.
_calculators = threading.BoundedSemaphore(2)


def chart(request: PlayerRequest) -> HttpResponse:
    """Show basic strategy for the query's rules, with the player's errors marked."""
    form, scope = RulesForm.from_query(request.GET), Scope.of(request.user)
    context = {
        "form": form,
        "rules": form.rules,
        "strategy": basic_strategy(form.rules),
        "backlog": grading.catch_up(scope.tally),
    }
    slips = grading.missed_cells(scope.career, form.rules)
    context["errors"] = {cell: slip.at_table for cell, slip in slips.items()}
    return render(request, "learn/chart.html", context)


def drill(request: PlayerRequest) -> HttpResponse:
    """Deal a practice hand, or mark the answer to one."""
    form, scope = RulesForm.from_query(request.GET), Scope.of(request.user)
    rules, verdict, error = form.rules, None, ""
    if request.method == "POST":
        try:
            cards = parse_deck(request.POST.get("cards", ""), rules.decks)
            if len(cards) != 3:
                raise IllegalMove("A practice hand is two cards and the dealer's.")
            verdict = drills.mark(rules, cards, request.POST.get("action", ""))
        except BlackjackError as refusal:
            error = str(refusal)
    if verdict:
        with writing():
            career, _ = Career.objects.get_or_create(player=request.user)
            misses = 1 if verdict.cost(perfect=False) else -1
            grading.note_miss(career.pk, rules, verdict.hint.row, verdict.hint.upcard, misses)
    else:
        grading.catch_up(scope.tally)
        cards = drills.deal(rules, grading.missed_cells(scope.career, rules), random.SystemRandom())
    view = drills.view_of(rules, cards)
    context = {
        "form": form,
        "rules": rules,
        "cards": cards,
        "view": view,
        "order": DealingOrder.of(view.log),
        "verdict": verdict,
        "error": error,
        "streak": number_in(request.GET, "streak") or 0,
    }
    return render(request, "learn/drill.html", context)


def calculator(request: PlayerRequest) -> HttpResponse:
    """Show what each action is worth for the hand in the query."""
    form = RulesForm.from_query(request.GET)
    typed = {name: request.GET.get(name, "") for name in ("hand", "up", "seen")}
    context: dict[str, Any] = {"form": form, "typed": typed, "advice": None, "error": ""}
    status = 200
    if any(typed.values()) and not form.errors:
        if _calculators.acquire(blocking=False):
            try:
                context["advice"] = evaluate(form.rules, **typed)
            except BlackjackError as error:
                context["error"] = str(error)
            finally:
                _calculators.release()
        else:
            context["error"], status = "The calculator is busy. Try again in a moment.", 429
    return render(request, "learn/calculator.html", context, status=status)
