"""The table's page, its moves, and the poll that keeps a shared one fresh."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from gameplay import IllegalMove
from tables.coach.commentary import Commentary
from tables.common.http import PlayerRequest, ask_to_log_in
from tables.models import Table
from tables.play import services
from tables.play.forms import read_move
from tables.play.scene import Scene
from tables.play.state import TableState

STALE = "That move was already played, or the table had moved on. This is the table now."


@require_http_methods(["GET", "HEAD", "POST"])
def table(request: PlayerRequest, token: str) -> HttpResponse:
    """Show the table at `token`, after playing the move that is posted to it."""
    if request.method != "POST":
        return _show(request, look_at(request, token))
    move = read_move(request.POST)
    try:
        if move is None:
            raise IllegalMove("That is not a move. Use the buttons on the table.")
        if move.action in ("leave", "remove") and "confirmed" not in request.POST:
            return _show(request, look_at(request, token), confirm=move)
        state = services.play(token, request.user, move)
    except Table.DoesNotExist:
        raise Http404 from None
    except IllegalMove as error:
        typed = move.bet[:100] if move and move.action == "deal" else None
        return _show(request, look_at(request, token), error=str(error), typed=typed)
    except services.StaleMove:
        if request.htmx:
            return _show(request, look_at(request, token), notice=STALE)
        messages.info(request, STALE)
        return HttpResponseRedirect(request.path)
    return _show(request, state) if request.htmx else HttpResponseRedirect(request.path)


@login_not_required
@require_safe
def poll(request: PlayerRequest, token: str) -> HttpResponse:
    """Answer 204 if the table at `token` is still at version `v`, and otherwise show it.

    Most polls end at the 204, which says nothing worth the two queries of a login check.
    """
    if services.is_unchanged(token, request.GET.get("v", "")):
        return HttpResponse(status=204)
    if not request.user.is_authenticated:
        return ask_to_log_in(request, request.path.removesuffix("poll/"))
    return _show(request, look_at(request, token))


def look_at(request: PlayerRequest, token: str) -> TableState:
    """Return the table at `token`, if the player behind `request` may see it."""
    try:
        return services.look(token, request.user)
    except Table.DoesNotExist:
        raise Http404 from None


def _show(request: PlayerRequest, state: TableState, **extra: Any) -> HttpResponse:
    scene = Scene.of(state, request.user)
    context = {"error": "", "notice": "", "typed": None, "confirm": None} | extra
    context |= {
        "scene": scene,
        "coach": scene.own
        and Commentary.of(scene.own.occupant, scene.view, scene.sight, request.GET.get("guess")),
    }
    # A move's token has just passed the check, and masking a new one costs more than the engine.
    context["token"] = request.POST.get("csrfmiddlewaretoken") or get_token(request)
    template = "play/fragment.html" if request.htmx else "play/table.html"
    return render(request, template, context)
