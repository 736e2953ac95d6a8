"""The host's pages for the people in a contest: links back, and removal."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from tables.common.http import PlayerRequest, number_in, numbers_in
from tables.contests.views import load_for_host
from tables.joining import addresses, returning


@require_safe
def people(request: PlayerRequest, token: str) -> HttpResponse:
    """List the entrants and those yet to join, with the link back that is asked for."""
    board, host = load_for_host(token, request.user), request.user
    guests = returning.may_come_back(host)
    if board.contest.host_id != host.pk:
        guests = guests.none()
    entrants = [line for line in board.entrants if not line.removed]
    context = {"board": board, "entrants": entrants, "link": None}
    context["returning"] = set(guests.values_list("pk", flat=True))
    listed = {line.id: (line.name, line.player_id) for line in entrants}
    listed |= {one.pk: (one.name, one.career.player_id) for one in board.yet_to_join}
    name, player_id = listed.get(number_in(request.GET, "back") or 0, ("", None))
    if player_id and (guest := guests.filter(pk=player_id).first()):
        link = returning.link_back(request, host, guest, board.contest.url)
        context |= {"guest_name": name, "link": link, "qr": addresses.qr(link)}
    return render(request, "contests/people.html", context)


@require_safe
def removal(request: PlayerRequest, token: str) -> HttpResponse:
    """Ask whether to remove the entrants named by `target`, and all who joined `after` one."""
    board = load_for_host(token, request.user)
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
