"""The page on which a player chooses their help: at a table, or for their next one."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from tables.coach import study
from tables.coach.forms import OptionsForm
from tables.coach.methods import Method, current_plan
from tables.coach.options import CoachOptions, options_of, remember
from tables.common.http import PlayerRequest
from tables.common.lanes import ODDS, in_lane
from tables.common.language import say
from tables.models import Player
from tables.play import services
from tables.play.scene import Scene
from tables.play.state import DamagedTable
from tables.play.views import for_a_table, look_at


@in_lane(ODDS, only="POST")
@require_http_methods(["GET", "HEAD", "POST"])
@for_a_table
def options(request: PlayerRequest, token: str) -> HttpResponse:
    """Let a player seated at `token` choose their help, here and from now on."""
    state = look_at(request, token)
    scene, contest = Scene.of(state, request.user), state.table.contest_id is not None
    if scene.me is None:
        return redirect("coach_options")
    before, method, kit = scene.me.options, scene.me.method, state.kit_of(request.user.pk)
    form = _form(request, before)
    if not form.is_valid():
        plan = None if kit and kit.method else current_plan(request.user.pk)
        return _page(request, form, scene=scene, contest=contest, plan=plan, method=method)
    if not contest:
        services.set_options(token, request.user, form.options)
        _keep(request.user, before, form.options)
        for one in (scene.me.dealt_by, method):
            study.prepare(state.engine.rules, form.options, one)
    return redirect(scene.table.url)


@require_http_methods(["GET", "HEAD", "POST"])
def usual_options(request: PlayerRequest) -> HttpResponse:
    """Let a player choose the help that their next table starts with."""
    before = options_of(request.user)
    form = _form(request, before)
    if not form.is_valid():
        plan = current_plan(request.user.pk)
        return _page(request, form, scene=None, contest=False, plan=plan, method=Method.of(plan))
    _keep(request.user, before, form.options)
    messages.success(request, say("Saved. Your next table starts with these options."))
    return redirect("coach_options")


def _form(request: PlayerRequest, present: CoachOptions) -> OptionsForm:
    return OptionsForm(request.POST if request.method == "POST" else None, initial=present.write())


def _page(request: PlayerRequest, form: OptionsForm, **context: Any) -> HttpResponse:
    return render(request, "play/options.html", context | {"form": form})


def _keep(player: Player, shown: CoachOptions, chosen: CoachOptions) -> None:
    """Remember what `player` has changed from the options `shown`, which may be one table's own.

    A new yardstick goes to all of their open games, which must agree with Review.
    """
    usual, before = options_of(player), shown.write()
    changes = {name: value for name, value in chosen.write().items() if value != before[name]}
    if changes:
        remember(player, replace(usual, **changes))
    if changes.get("yardstick", usual.yardstick) == usual.yardstick:
        return
    for token in services.open_tokens(player):
        with suppress(DamagedTable):
            if me := services.look(token, player).occupant(player.pk):
                services.set_options(token, player, replace(me.options, yardstick=chosen.yardstick))
