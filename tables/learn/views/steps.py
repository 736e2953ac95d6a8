"""The path, the page of each step, and the press that starts one."""

from collections.abc import Callable
from random import SystemRandom

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from tables.coach.methods import current_plan
from tables.common import repeats
from tables.common.lanes import ODDS, in_lane
from tables.common.language import say
from tables.common.limits import NEW_TABLES
from tables.common.onward import not_a_page
from tables.common.priority import give_way
from tables.joining.visitors import as_guest
from tables.learn import drills, lessons, progress, schedule, setups
from tables.learn.exercises import EXERCISES
from tables.learn.exercises.base import Exercise
from tables.learn.exercises.counting import TableCount
from tables.learn.exercises.mistakes import collect
from tables.learn.exercises.true_count import USUAL_RAMP
from tables.learn.path import Path
from tables.models import Player, Table
from tables.models.learning import OWN_CHOICE
from tables.models.venues import new_token


@in_lane(ODDS)
@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Show where the visitor stands on the path, and what to do next."""
    _, setup = setups.asked_for(request)
    learner = _learner(request)
    path, plan = Path.of(learner, setup), current_plan(learner.pk)
    return render(request, "learn/home.html", {"setup": setup, "path": path, "plan": plan})


@not_a_page
@login_not_required
def first_hands(request: HttpRequest) -> HttpResponse:
    """Seat the visitor, as a guest if need be, for the guided hands."""
    if request.method != "POST":
        return redirect("learn")
    return as_guest(request, lambda player: open_once(request, player, lessons.open_first_hands))


@in_lane(ODDS)
@login_not_required
def exercise(request: HttpRequest, name: str) -> HttpResponse:
    """Explain the exercise `name` and show how much of it is known, or start a drill of it."""
    if name not in EXERCISES:
        raise Http404
    kind, learner = EXERCISES[name], _learner(request)
    rules_form, setup = setups.asked_for(request)
    at_table = kind is TableCount
    form = setups.ChoicesForm(
        lessons.FULL_TABLE if at_table else kind.choices,
        request.POST if request.method == "POST" else None,
        initial=_last_choices(learner, name) | {"ramp": setup.ramp or USUAL_RAMP},
    )
    if form.is_valid():
        start = _open_table if at_table else _begin_drill
        chosen = form.applied_to(setup)
        return as_guest(request, lambda player: start(request, kind(player, chosen)))
    shown = kind(learner, setup)
    memories = schedule.memories_of(learner, shown.topic) if learner.pk else {}
    context = {
        "exercise": shown,
        "setup": setup,
        "rules_form": rules_form,
        "counts": setups.counts_on_offer(setup),
        "form": form,
        "memories": memories,
        "grasp": schedule.grasp,
        "mastery": schedule.Mastery.of(*shown.progress(memories), timezone.now()),
    }
    return render(request, f"learn/exercises/{name}.html", context)


@login_not_required
@require_safe
def by_day(request: HttpRequest) -> HttpResponse:
    """Plot the visitor's progress at the subject that the query names, or their first."""
    learner = request.user if isinstance(request.user, Player) else Player()
    subjects = progress.subjects(learner) if learner.pk else {}
    asked = request.GET.get("of", "")
    subject = asked if asked in subjects else next(iter(subjects), None)
    context = {
        "subjects": subjects,
        "subject": subject,
        "progress": progress.Progress.of(learner, subject) if subject else None,
    }
    return render(request, "learn/progress.html", context)


def _learner(request: HttpRequest) -> Player:
    """Return the player, with their latest mistakes in the schedule, or a stranger's stand-in."""
    if not isinstance(request.user, Player):
        return Player()
    collect(request.user)
    return request.user


def _last_choices(learner: Player, name: str) -> dict[str, str]:
    if not learner.pk:
        return {}
    last = learner.drills.filter(OWN_CHOICE, exercise=name).order_by("pk").last()
    return dict(last.setup["choices"]) if last else {}


def _begin_drill(request: HttpRequest, exercise: Exercise) -> str:
    """Begin a drill of `exercise`, and return the address to go to."""
    # The game to be drilled may be the latest of many whose mistakes are not yet collected.
    while "sitting" in exercise.setup.choices and collect(exercise.player):
        give_way()
    questions = drills.choose(exercise, SystemRandom()) if exercise.applies else []
    if not questions:
        messages.info(request, say("There is nothing of that kind to ask."))
        return request.get_full_path()

    def begin() -> str:
        return reverse("drill", args=[drills.begin(exercise, questions, new_token()).pk])

    return repeats.once(request, exercise.player, begin)


def _open_table(request: HttpRequest, exercise: Exercise) -> str:
    """Open a full table, and return its address."""
    return open_once(request, exercise.player, lessons.full_table(exercise.player, exercise.setup))


def open_once(request: HttpRequest, player: Player, lesson: Callable[[Player], Table]) -> str:
    """Return the address of the table that `lesson` opens, however often the form is sent."""

    def start() -> str:
        NEW_TABLES.use(player.pk)
        return lesson(player).url

    return repeats.once(request, player, start)
