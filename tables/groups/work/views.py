"""The pages that set an exercise, start one, and change a piece of work."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from tables.common import repeats
from tables.common.dates import DatedForm, as_typed
from tables.common.lanes import ODDS, in_lane
from tables.common.language import say
from tables.common.onward import not_a_page
from tables.common.refusals import Refused, sentence
from tables.contests import in_groups
from tables.groups.access import GroupRequest, for_hosts, for_the_group
from tables.groups.work import copies, services
from tables.groups.work.agenda import name_of
from tables.groups.work.forms import SETTABLE, ExerciseForm
from tables.learn.exercises.base import DrillSetup
from tables.models import Work


@require_safe
@for_hosts
def choose_exercise(request: GroupRequest) -> HttpResponse:
    """Offer the exercises that can be set."""
    context = {"kinds": SETTABLE.values(), "refusal": in_groups.why_no_work(request.group)}
    return render(request, "groups/work/choose.html", context)


@in_lane(ODDS, only="POST")
@for_hosts
def set_exercise(request: GroupRequest, name: str) -> HttpResponse:
    """Ask how the exercise `name` is to be set, or set it."""
    if name not in SETTABLE:
        raise Http404
    group, sent = request.group, request.POST if request.method == "POST" else None
    form = ExerciseForm(SETTABLE[name], sent, initial=request.GET.dict())

    def start() -> str:
        services.set_exercise(group, form.work)
        return group.url

    if form.is_valid():
        try:
            return redirect(repeats.once(request, request.user, start))
        except Refused as error:
            form.add_error(None, sentence(error))
    context = {"form": form, "refusal": in_groups.why_no_work(group)}
    return render(request, "groups/work/set.html", context)


@not_a_page
@for_the_group
def start(request: GroupRequest, key: str) -> HttpResponse:
    """Take a member to their drill of the exercise `key`, from where they left it."""
    work = request.group.works.filter(pk=key, contest=None).first()
    if request.method == "POST" and request.member:
        if work is None:
            messages.info(request, say("That work has been deleted."))
        elif drill := services.take_up(work, request.member, request.user):
            return redirect("drill", drill.pk)
    return redirect(request.group.url)


@for_hosts
def piece(request: GroupRequest, key: str) -> HttpResponse:
    """Show the work `key` and the ways to change it, or move an exercise's date."""
    work, form = _work(request, key), None
    to_come = work.due is not None and work.due > timezone.now()
    if work.due_at:
        sent = request.POST if request.method == "POST" else None
        form = DatedForm(sent, initial=as_typed(work.due_at, work.zone) if to_come else {})
        if form.is_valid():
            services.move_date(work, form.cleaned_data["closes"], form.cleaned_data["zone"])
            messages.success(request, say("The date is changed."))
            return redirect(request.group.url)
    groups = request.user.hosted_groups.filter(archived=False).order_by("name", "pk")
    context = {
        "work": work,
        "title": name_of(work),
        "form": form,
        "open": to_come,
        "setup": DrillSetup.read(work.setup) if work.exercise else None,
        "kind": SETTABLE.get(work.exercise),
        "copies": [(group, copies.address(work, group)) for group in groups],
    }
    return render(request, "groups/work/piece.html", context)


@for_hosts
def delete(request: GroupRequest, key: str) -> HttpResponse:
    """Ask whether to delete the work `key`, or do so."""
    if request.method == "POST" and "confirmed" in request.POST:
        if work := request.group.works.filter(pk=key).first():
            services.delete(work)
        messages.success(request, say("The work is deleted."))
        return redirect(request.group.url)
    work = _work(request, key)
    begun = work.contest.entrants.filter(removed=False) if work.contest else work.attempts
    context = {"work": work, "title": name_of(work), "begun": begun.count()}
    return render(request, "groups/work/delete.html", context)


def _work(request: GroupRequest, key: str) -> Work:
    return get_object_or_404(request.group.works.select_related("contest"), pk=key)
