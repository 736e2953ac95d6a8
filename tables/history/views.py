"""The pages that look back."""

from django.core.paginator import Paginator
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render

from gameplay import TableView
from gameplay import replay as engine
from tables.coach import mistakes, records
from tables.common.http import PlayerRequest, attachment, number_in
from tables.common.lanes import DOWNLOADS, ODDS, in_lane
from tables.common.language import plural, say
from tables.display import plots, wording
from tables.display.dealing import DealingOrder
from tables.history import exports
from tables.history.reckoning import Reckoning
from tables.history.selectors import Scope, career_of
from tables.history.standings import Ranking
from tables.models import Result, Sitting
from tables.models.names import marked, marks_guests
from tables.models.players import FORMER_PLAYER

MISTAKES_A_PAGE = 10
SITTINGS_A_PAGE = 10


def rounds(request: PlayerRequest) -> HttpResponse:
    """List a player's finished rounds, with those that held a mistake marked."""
    scope = _scope(request)
    page, results = scope.page(request.GET.get("page"))
    costs = scope.costs(result.pk for result in results)
    context = {"scope": scope, "page": page, "results": results, "costs": costs}
    return render(request, "history/rounds.html", context)


@in_lane(DOWNLOADS)
def download(request: PlayerRequest) -> StreamingHttpResponse:
    """Send a player's finished rounds as CSV."""
    return attachment(exports.as_csv(_scope(request), request.user), "text/csv", "rounds.csv")


@in_lane(ODDS)
def replay(request: PlayerRequest, serial: int) -> HttpResponse:
    """Show one step of the player's round number `serial`, with the coach's verdicts."""
    scope = Scope.of(request.user, against=request.GET.get("against"))
    results = Result.objects.select_related("round", "sitting__table").defer(
        "sitting__table__state"
    )
    result = get_object_or_404(results, career=scope.career, serial=serial)
    if result.sitting_id in scope.sealed:
        return render(
            request, "history/unseen.html", {"serial": serial, "sealed": True}, status=403
        )
    try:
        with records.contained(result):
            position = records.position_of(result)
            steps = list(
                engine.replay(position.rules, position.log, position.seat, position.bankroll)
            )
            names = _names(result, steps[0][0])
        verdicts, bet = records.verdicts_of(result, scope.yardstick), records.bet_verdict_of(result)
    except records.DamagedRound:
        return render(request, "history/unseen.html", {"serial": serial, "sealed": False})
    step = min(number_in(request.GET, "step") or 0, len(steps) - 1)
    view, action = steps[step]
    context = {
        "scope": scope,
        "result": result,
        "seat": position.seat,
        "view": view,
        "action": action,
        "order": DealingOrder.of(view.log),
        "step": step,
        "steps": len(steps),
        "names": names,
        "verdicts": verdicts,
        "bet": bet,
    }
    return render(request, "history/replay.html", context)


def review(request: PlayerRequest) -> HttpResponse:
    """Answer "was it me or the cards?" for a career, or for one game."""
    scope = _scope(request)
    reckoning = Reckoning(scope.review, scope.yardstick)
    # The review has counted them already.
    places = range(reckoning.mistakes + scope.review.bet_errors)
    page = Paginator(places, MISTAKES_A_PAGE).get_page(request.GET.get("page"))
    wrong = mistakes.priced(scope.tally, scope.yardstick).select_related("result")
    listed = wrong.order_by("-result_id", "pk")[page[0] : page[-1] + 1] if page else []
    context = {
        "scope": scope,
        "reckoning": reckoning,
        "page": page,
        "mistakes": listed,
        "can_drill": bool(reckoning.mistakes) and mistakes.drillable(wrong).exists(),
    }
    return render(request, "history/review.html", context)


def statistics(request: PlayerRequest) -> HttpResponse:
    """Show the totals and the plot of a career, or of one game."""
    scope = _scope(request)
    sittings = scope.career.sittings.select_related("table").defer("table__state").order_by("-pk")
    page = (
        None
        if scope.sitting
        else Paginator(sittings, SITTINGS_A_PAGE).get_page(request.GET.get("page"))
    )
    context = {"scope": scope, "chips": _chips_plot(scope), "page": page}
    return render(request, "history/statistics.html", context)


def standings(request: PlayerRequest) -> HttpResponse:
    """Rank players by skill or by chips, of all time or this week."""
    ranking = Ranking(request.GET.get("by") == "chips", request.GET.get("when") == "week")
    page = max(number_in(request.GET, "page") or 1, 1)
    career = career_of(request.user)  # First, since it brings their own line up to date.
    lines, more = ranking.page(page)
    context = {
        "ranking": ranking,
        "lines": lines,
        "page": page,
        "more": more,
        "mine": ranking.line_of(career),
    }
    return render(request, "history/standings.html", context)


def _scope(request: PlayerRequest) -> Scope:
    return Scope.of(request.user, number_in(request.GET, "sitting"), request.GET.get("against"))


def _person(sitting: Sitting) -> tuple[str, int | None, bool]:
    """Return the name of whoever had `sitting`, their key, and whether they are a guest."""
    player = sitting.career.player
    if entrant := getattr(sitting, "entrant", None):  # They go by the name that they entered under.
        return entrant.name, sitting.career.player_id, entrant.is_guest
    if not player:
        return FORMER_PLAYER, None, False
    return player.plain_name, player.pk, player.is_guest


def _names(result: Result, view: TableView) -> dict[int, str]:
    """Return who played each seat in `view`, the round of `result`."""
    others = result.round.results.select_related("sitting__career__player", "sitting__entrant")
    people = {other.sitting.seat: _person(other.sitting) for other in others}
    mixed = marks_guests((player_id, is_guest) for _, player_id, is_guest in people.values())
    names = {seat: marked(name, mixed and is_guest) for seat, (name, _, is_guest) in people.items()}
    names |= {int(seat): wording.computer(int(seat)) for seat in result.round.computers}
    return {hand.seat: names[hand.seat] for hand in view.hands}


def _chips_plot(scope: Scope) -> plots.Plot:
    points = scope.chips_over_time()
    amounts = [amount for _, amount in points]
    start, end, low, high = map(
        wording.money, (amounts[0], amounts[-1], min(amounts), max(amounts))
    )
    label = say("Chips") if scope.sitting else say("Chips won")
    summary = plural(
        points[-1][0],
        "From {start} to {end} in {n} round, between {low} and {high}",
        "From {start} to {end} in {n} rounds, between {low} and {high}",
        start=start, end=end, low=low, high=high,
    )  # fmt: skip
    return plots.Plot(
        say("Chips over time") if scope.sitting else say("Chips won over time"),
        plots.Axis(say("Round"), whole=True),
        plots.Axis(label, wording.money, plots.dollars, whole=True),
        [plots.Line(label, points)],
        baseline=amounts[0],
        summary=summary,
    )
