"""Asking and answering: in a drill, and at a table."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from tables.coach.counts import read_count, reading
from tables.coach.options import Counting
from tables.coach.records import DamagedRound
from tables.common.http import PlayerRequest, number_in
from tables.common.lanes import DRILLS, in_lane
from tables.common.language import say
from tables.common.onward import not_a_page
from tables.common.refusals import sentence
from tables.learn import drills, schedule
from tables.learn.exercises.base import DrillSetup, Exercise, Unreadable
from tables.learn.exercises.counting import TableCount
from tables.models import Drill, Mistake
from tables.play import services
from tables.play.views import for_a_table

LONGEST_ANSWER = 20


@in_lane(DRILLS)
@require_http_methods(["GET", "HEAD", "POST"])
def drill(request: PlayerRequest, pk: int) -> HttpResponse:
    """Show the player's drill `pk` as it stands, after marking the answer that is posted to it."""
    drill = get_object_or_404(request.user.drills.exclude(exercise=TableCount.name), pk=pk)
    if drill.attempt and drill.attempt.member.departure:
        raise Http404
    try:
        return _take_turn(request, drill, drills.exercise_of(drill, request.user))
    except (Mistake.DoesNotExist, DamagedRound):
        messages.info(request, say("A hand of that drill can no longer be dealt. Start another."))
        go = HttpResponseClientRedirect if request.htmx else HttpResponseRedirect
        return go(reverse("exercise", args=[drill.exercise]))


@not_a_page
@for_a_table
def table_count(request: PlayerRequest, token: str) -> HttpResponse:
    """Mark the player's answer to the coach's question at `token`: what is the running count?"""
    if request.method != "POST":
        return redirect("table", token)
    state = services.look(token, request.user)
    occupant, game = state.occupant(request.user.pk), state.engine
    if occupant is None:
        raise Http404
    count = read_count(request.POST.get("answer", ""), request.POST.get("sign", ""))
    reply, note = None, say("The next round has been dealt, so that count has passed.")
    if occupant.options.counting != Counting.QUIZ:  # The reply tells the count, which is a hint.
        note = say("The quiz is off at this table.")
    elif count is None:
        note = say("That was not a number. Give the count as, say, 3 or -2.")
    elif number_in(request.POST, "round") == game.round and game.log and game.turn is None:
        options, method = occupant.options, occupant.method
        exercise = TableCount(request.user, DrillSetup(game.rules, method.count, method.ramp))
        truth = reading(game.rules, state.sight, game.log, method.system, between=True)
        question, occasion = exercise.about(truth), f"{token} {game.round}"
        asked = drills.begin(exercise, [question], occasion, state.table.active_at)
        drills.answer(asked, exercise, 0, f"{count:g}")
        [reply] = drills.answers_of(asked)
        note = truth.brief if options.realistic else truth.words
    if request.htmx:
        return render(request, "learn/table_count.html", {"reply": reply, "note": note})
    if reply:
        # Translators: The count is a sentence or two that give the right answer.
        note = say("Right. {count}", count=note) if reply.right else say("No. {count}", count=note)
    messages.info(request, note)
    return redirect(state.table.url)


def _take_turn(request: PlayerRequest, drill: Drill, exercise: Exercise) -> HttpResponse:
    error, number = "", number_in(request.POST, "number")
    given = request.POST.get("answer", "")[:LONGEST_ANSWER]
    if request.method == "POST":
        try:
            if "next" in request.POST:
                drills.go_on(drill, number)
            else:
                drills.answer(drill, exercise, number, given)
        except Unreadable as refusal:
            error = sentence(refusal)
        if not (error or request.htmx):
            return redirect(request.path)
    context = _stage(drill, exercise, "result" in request.GET)
    context |= {"error": error, "typed": given if error else ""}
    context["token"] = request.POST.get("csrfmiddlewaretoken") or get_token(request)
    return render(request, f"learn/{'stage' if request.htmx else 'drill'}.html", context)


def _stage(drill: Drill, exercise: Exercise, to_result: bool) -> dict[str, Any]:
    """Return what is on show in `drill`: `ready`, `asking`, `marked`, or its `result`."""
    answers = drills.answers_of(drill)
    last = answers[-1] if answers else None
    stage: dict[str, Any] = {"drill": drill, "exercise": exercise, "answers": answers}
    if (attempt := drill.attempt) and drill.finished:
        attempt.refresh_from_db(fields=["late"])  # The last answer has just settled that.
    stage["attempt"] = attempt
    if drill.asked_at:
        # A right answer is confirmed beside the question after it.
        confirmed = last and last.right and not exercise.waits
        mark = drills.mark_of(drill, exercise, drill.answered - 1) if confirmed else None
        shown = exercise.show(drill.questions[drill.answered])
        return stage | {"phase": "asking", "shown": shown, "mark": mark}
    if last is None:
        return stage | {"phase": "ready", "shown": exercise.show(drill.questions[0]), "mark": None}
    if drill.finished and (to_result or (last.right and not exercise.waits)):
        memories = schedule.memories_of(exercise.player, exercise.topic)
        return stage | {
            "phase": "result",
            "totals": drills.AnswerTotals.of(answers),
            "mastery": schedule.Mastery.of(*exercise.progress(memories), timezone.now()),
            "misses": [
                drills.mark_of(drill, exercise, number)
                for number, answer in enumerate(answers)
                if not answer.right
            ],
        }
    shown = exercise.show(drill.questions[drill.answered - 1])
    mark = drills.mark_of(drill, exercise, drill.answered - 1)
    return stage | {"phase": "marked", "shown": shown, "mark": mark}
