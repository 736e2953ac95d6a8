"""What the host or an admin takes away from a contest that is over: a page and two files."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.common.http import PlayerRequest, attachment, error_page
from tables.common.lanes import DOWNLOADS, ODDS, in_lane
from tables.common.language import say
from tables.contests import debrief
from tables.contests.board import Board
from tables.contests.views import load


@in_lane(ODDS)
@require_safe
def deals(request: PlayerRequest, token: str) -> HttpResponse:
    """Show how the contest at `token` was played."""
    board = load(token, request.user)
    if too_early := _check(request, board):
        return too_early
    played = debrief.deals(board.contest) if board.contest.skill else []
    context = {"board": board, "deals": played, "fortunes": debrief.fortunes(board)}
    return render(request, "contests/debrief.html", context)


@in_lane(DOWNLOADS)
@require_safe
def download(request: PlayerRequest, token: str, name: str) -> HttpResponseBase:
    """Send the file `name` of the contest at `token`."""
    board = load(token, request.user)
    if too_early := _check(request, board):
        return too_early
    write = debrief.results_csv if name == "results.csv" else debrief.decisions_csv
    return attachment(write(board), "text/csv", debrief.file_name(board.contest, name))


def _check(request: PlayerRequest, board: Board) -> HttpResponse | None:
    """Refuse anyone who may not see the report of `board`. Return a page if it is too early."""
    if not board.may_inspect(request.user):
        raise PermissionDenied
    if board.phase not in ("decided", "cancelled"):
        return error_page(
            409, say("This contest is still on"), say("Its results are here once it ends.")
        )
    return None
