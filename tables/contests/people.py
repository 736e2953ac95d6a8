"""The host's pages for the people in a contest: links back, and removal."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from tables.common.http import PlayerRequest, number_in, numbers_in
from tables.contests.board import Board
from tables.contests.views import load
from tables.joining import addresses, returning


@require_safe
def people(request: PlayerRequest, token: str) -> HttpResponse:
    """List the entrants, with the link back that is asked for."""
    board, host = _load_for_host(request, token), request.user
    guests = returning.may_come_back(host) if board.contest.host_id == host.pk else None
    returning_ids = set(guests.values_list("pk", flat=True)) if guests is not None else set()
    entrants = [line for line in board.entrants if not line.removed]
    context = {"board": board, "entrants": entrants, "returning": returning_ids, "link": None}
    asked = next((one for one in entrants if one.id == number_in(request.GET, "back")), None)
    if guests is not None and asked and (guest := guests.filter(pk=asked.player_id or 0).first()):
        link = returning.link_back(request, host, guest, board.contest.url)
        context |= {"guest": asked, "link": link, "qr": addresses.qr(link)}
    return render(request, "contests/people.html", context)


@require_safe
def removal(request: PlayerRequest, token: str) -> HttpResponse:
    """Ask whether to remove the entrants named by `target`, and all who joined `after` one."""
    board = _load_for_host(request, token)
    targets, last_kept = set(numbers_in(request.GET, "target")), number_in(request.GET, "after")
    chosen = [
        line
        for line in board.entrants
        if not line.removed
        and (line.id in targets or (last_kept is not None and line.id > last_kept))
    ]
    if not chosen:
        return redirect("contest_people", token)
    return render(request, "contests/removal.html", {"board": board, "chosen": chosen})


def _load_for_host(request: PlayerRequest, token: str) -> Board:
    board = load(token, request.user)
    if not board.may_run(request.user):
        raise PermissionDenied
    return board
