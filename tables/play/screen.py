"""A shared table on a TV. It is drawn for nobody, so it shows only what a watcher could see."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_safe

from tables.common.http import PlayerRequest
from tables.common.onward import ask_to_log_in, not_a_page
from tables.common.refusals import Refused, sentence
from tables.joining.addresses import JoinCode, site_address
from tables.joining.visitors import as_onlooker
from tables.models import Player, Table
from tables.play.admission import Removed, check_viewer
from tables.play.again import reopen
from tables.play.farewell import Farewell
from tables.play.feed import TableFeed
from tables.play.scene import Scene
from tables.play.state import TableState
from tables.play.views import for_a_table, look_at
from tables.push.feeds import Drawing, Redirect, stream


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
@for_a_table
def screen(request: PlayerRequest, token: str) -> HttpResponse:
    """Show the table at `token` for a TV. Its one form opens a closed table again."""
    if not request.user.is_authenticated:
        watchable = Table.objects.filter(token=token, seats__gt=1, contest__group=None)
        if request.htmx or not watchable.exists():
            return ask_to_log_in(request)
        return as_onlooker(request, request.path)
    state = _look(request, token)
    if request.method == "POST":
        if request.POST.get("action") != "again":  # The press that let this TV in, sent twice.
            return redirect(request.path)
        try:
            return redirect(reopen(token, request.user).screen_url)
        except Removed:
            raise
        except Refused as error:
            messages.error(request, sentence(error))
            return redirect(request.path)
    template = "play/screen_regions.html" if request.htmx else "play/screen.html"
    return HttpResponse(_draw(request, state, template, token=get_token(request)))


@not_a_page
@require_safe
@for_a_table
def events(request: PlayerRequest, token: str) -> HttpResponse:
    """Send the TV's view of the table at `token`, now and after every change."""
    _look(request, token)
    return stream(request, TableFeed(token), partial(_push, request, get_token(request)))


def _look(request: PlayerRequest, token: str) -> TableState:
    state = look_at(request, token)
    if not state.table.shared:
        raise Http404
    return state


def _push(request: PlayerRequest, csrf_token: str, state: TableState) -> Drawing:
    try:
        check_viewer(state, request.user.pk)
    except (Removed, Table.DoesNotExist):
        return Redirect(state.table.screen_url)  # Which now tells them so.
    return _draw(request, state, "play/screen_regions.html", token=csrf_token)


def _draw(request: PlayerRequest, state: TableState, template: str, **extra: Any) -> str:
    table, viewer = state.table, request.user
    has_code = table.host_id == viewer.pk or state.occupant(viewer.pk)
    code = has_code and state.free_seats and not table.locked and table.code
    context = {
        "scene": Scene.of(state, Player()),
        "here": table.screen_url,
        "closed": table.closed,
        "join": JoinCode(code, site_address(request)) if code else None,
        "farewell": Farewell.of(state, viewer.pk, None),
        "notice": "",
    }
    return render_to_string(template, context | extra, request)
