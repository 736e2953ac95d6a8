"""The table's page, its moves, and the poll that keeps a shared one fresh."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from gameplay import IllegalMove
from tables.coach.commentary import Commentary
from tables.models import Table
from tables.play import services
from tables.play.forms import OptionsForm, read_move
from tables.play.live import LiveTable
from tables.play.scene import Scene
from tables.web import PlayerRequest, ask_to_log_in, from_htmx

STALE = "That move was already played, or the table had moved on. This is the table now."


@require_http_methods(["GET", "HEAD", "POST"])
def table(request: PlayerRequest, token: str) -> HttpResponse:
    """Show the table at `token`, after playing the move that is posted to it."""
    if request.method != "POST":
        return _show(request, _look(request, token))
    move = read_move(request.POST)
    try:
        if move is None:
            raise IllegalMove("That is not a move. Use the buttons on the table.")
        if move.action in ("leave", "remove") and "confirmed" not in request.POST:
            return _show(request, _look(request, token), confirm=move)
        live = services.play(token, request.user, move)
    except Table.DoesNotExist:
        raise Http404 from None
    except IllegalMove as error:
        typed = move.bet[:100] if move and move.action == "deal" else None
        return _show(request, _look(request, token), error=str(error), typed=typed)
    except services.StaleMove:
        if from_htmx(request):
            return _show(request, _look(request, token), notice=STALE)
        messages.info(request, STALE)
        return HttpResponseRedirect(request.path)
    return _show(request, live) if from_htmx(request) else HttpResponseRedirect(request.path)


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
    return _show(request, _look(request, token))


@require_http_methods(["GET", "HEAD", "POST"])
def options(request: PlayerRequest, token: str) -> HttpResponse:
    """Let a player seated at `token` choose their coach, and its host list it."""
    live = _look(request, token)
    scene = Scene.of(live, request.user)
    if scene.me is None:
        return redirect(scene.url)
    initial = vars(scene.me) | {"listed": live.table.listed}
    form = OptionsForm(request.POST or None, initial=initial)
    if form.is_valid():
        services.set_options(token, request.user, **form.cleaned_data)
        return redirect(scene.url)
    return render(request, "play/options.html", {"scene": scene, "form": form})


def _look(request: PlayerRequest, token: str) -> LiveTable:
    try:
        return services.look(token, request.user)
    except Table.DoesNotExist:
        raise Http404 from None


def _show(request: PlayerRequest, live: LiveTable, **extra: Any) -> HttpResponse:
    scene = Scene.of(live, request.user)
    context = {"error": "", "notice": "", "typed": None, "confirm": None} | extra
    context |= {"scene": scene, "coach": Commentary.of(scene, request.GET.get("guess"))}
    # A move's token has just passed the check, and masking a new one costs more than the engine.
    context["token"] = request.POST.get("csrfmiddlewaretoken") or get_token(request)
    template = "play/fragment.html" if from_htmx(request) else "play/table.html"
    return render(request, template, context)
