"""The host's page for the date of homework."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from tables.common.dates import DatedForm, as_typed
from tables.common.http import PlayerRequest
from tables.common.refusals import Refused, sentence
from tables.contests import services
from tables.contests.views import load_for_host


def date(request: PlayerRequest, token: str) -> HttpResponse:
    """Ask for a new date for the homework at `token`, or move it there."""
    contest = load_for_host(token, request.user).contest
    if contest.closes_at is None:
        raise Http404
    sent = request.POST if request.method == "POST" else None
    form = DatedForm(sent, initial=as_typed(contest.closes_at, contest.zone))
    try:
        services.check_still_open(contest)
        if not form.is_valid():
            return render(request, "contests/date.html", {"contest": contest, "form": form})
        services.move_date(token, form.cleaned_data["closes"], form.cleaned_data["zone"])
    except Refused as error:
        messages.error(request, sentence(error))
    return redirect(f"{contest.url}?board")
