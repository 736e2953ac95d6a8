"""The pages that look back."""

from django.core.paginator import Paginator
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render

from gameplay import replay as engine
from gameplay.log import read_log
from tables.coach import grading
from tables.coach.verdicts import judge_result
from tables.common.http import PlayerRequest, attachment, number_in
from tables.display.dealing import DealingOrder
from tables.history import exports, reviews
from tables.history.selectors import (
    PAGE_SIZE,
    RANKED_FROM,
    Scope,
    career_of,
    rank_of,
    ranked_careers,
)
from tables.models import Result


def rounds(request: PlayerRequest) -> HttpResponse:
    """List a player's finished rounds."""
    scope = Scope.of(request.user, number_in(request.GET, "sitting"))
    page, results = scope.page(request.GET.get("page"))
    return render(
        request, "history/rounds.html", {"scope": scope, "page": page, "results": results}
    )


def download(request: PlayerRequest) -> StreamingHttpResponse:
    """Send a player's finished rounds as CSV."""
    scope = Scope.of(request.user, number_in(request.GET, "sitting"))
    return attachment(exports.as_csv(scope, request.user.username), "text/csv", "rounds.csv")


def replay(request: PlayerRequest, serial: int) -> HttpResponse:
    """Show one step of the player's round number `serial`, with the coach's verdict."""
    results = Result.objects.select_related("round__table", "sitting").defer("round__table__state")
    result = get_object_or_404(results, career__player=request.user, serial=serial)
    seat = result.sitting.seat
    log = read_log(result.round.log)
    steps = list(engine.replay(result.round.table.rules, log, seat, result.chips - result.net))
    step = min(number_in(request.GET, "step") or 0, len(steps) - 1)
    view, action = steps[step]
    players = result.round.results.select_related("sitting__career__player")
    context = {
        "result": result,
        "seat": seat,
        "view": view,
        "action": action,
        "order": DealingOrder.of(view.log),
        "step": step,
        "steps": len(steps),
        "names": {other.sitting.seat: str(other.sitting.career) for other in players},
        "verdicts": judge_result(result),
        "perfect": "perfect" in request.GET,
    }
    return render(request, "history/replay.html", context)


def review(request: PlayerRequest) -> HttpResponse:
    """Answer "was it me or the cards?" for a career, or for one game."""
    scope = Scope.of(request.user, number_in(request.GET, "sitting"))
    perfect = "perfect" in request.GET
    context = {
        "scope": scope,
        "perfect": perfect,
        "backlog": grading.catch_up(scope.tally),
        "reckoning": reviews.Reckoning.of(grading.review_of(scope.tally), perfect),
        "mistakes": reviews.recent_mistakes(scope, perfect),
    }
    return render(request, "history/review.html", context)


def statistics(request: PlayerRequest) -> HttpResponse:
    """Show the totals and the chart of a career, or of one sitting."""
    scope = Scope.of(request.user, number_in(request.GET, "sitting"))
    sittings = scope.career.sittings.select_related("table").defer("table__state").order_by("-pk")
    context = {
        "scope": scope,
        "points": scope.chips_over_time(),
        "page": Paginator(sittings, 10).get_page(request.GET.get("page")),
    }
    return render(request, "history/statistics.html", context)


def standings(request: PlayerRequest) -> HttpResponse:
    """Rank players by their net chips in ranked sittings."""
    # One row more than a page says whether there is another, without counting them all.
    start = (max(number_in(request.GET, "page") or 1, 1) - 1) * PAGE_SIZE
    ranked = ranked_careers().select_related("player", "review")
    careers = list(ranked[start : start + PAGE_SIZE + 1])
    careers, more = careers[:PAGE_SIZE], len(careers) > PAGE_SIZE
    mine = career_of(request.user)
    ranks = {careers[0].ranked_net: rank_of(careers[0])} if careers else {}
    for place, career in enumerate(careers, start + 1):
        ranks.setdefault(career.ranked_net, place)
    context = {
        "backlog": grading.catch_up(*careers),
        "accuracy": {career.pk: grading.review_of(career).accuracy for career in careers},
        "careers": careers,
        "ranks": ranks,
        "page": start // PAGE_SIZE + 1,
        "more": more,
        "mine": mine,
        "my_rank": rank_of(mine),
        "ranked_from": RANKED_FROM,
    }
    return render(request, "history/standings.html", context)
