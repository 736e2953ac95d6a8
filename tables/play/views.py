"""The table's page and its moves."""

import logging
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeAlias
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from gameplay import IllegalMove
from gameplay.errors import DamagedData
from tables.coach.commentary import Commentary
from tables.common.http import PlayerRequest, error_page, number_in
from tables.common.lanes import MOVES, in_lane
from tables.common.language import say
from tables.common.onward import ask_to_log_in
from tables.common.priority import give_way
from tables.common.refusals import Refused, sentence
from tables.display import wording
from tables.display.names import GAMES
from tables.joining.visitors import Invitation, admit, must_ask
from tables.models import Player, Table
from tables.models.names import marked
from tables.play import neighbours, services
from tables.play.admission import NoSeat, Removed, last_sitting, why_no_seat
from tables.play.again import sit_again
from tables.play.deleted import work_is_deleted
from tables.play.farewell import Farewell
from tables.play.forms import read_move
from tables.play.moves import REMOVALS, Move, StaleMove
from tables.play.scene import Scene
from tables.play.seating import NameTaken
from tables.play.state import DamagedTable, TableState

View: TypeAlias = Callable[[PlayerRequest, str], HttpResponse]

log = logging.getLogger(__name__)


def for_a_table(view: View) -> View:
    """Return `view`, made to answer for a table that is private, absent, barred or damaged."""

    @wraps(view)
    def answering(request: PlayerRequest, token: str) -> HttpResponse:
        try:
            return view(request, token)
        except Table.DoesNotExist:
            raise Http404 from None
        except Removed as error:
            if request.htmx:
                return HttpResponseClientRedirect(Table(token=token).url)
            if Table.objects.filter(token=token, contest__discarded=True).exists():
                return work_is_deleted()
            context = {"why": sentence(error), "sitting": error.sitting}
            return render(request, "play/removed.html", context, status=403)
        except DamagedTable as error:
            log.error("%s Close it from the admin.", error)
            return error_page(
                500,
                say("This table is damaged"),
                say(
                    "Its finished rounds are safe. Ask whoever runs the site to close it: "
                    "you are then cashed out, and a stake in play comes back."
                ),
            )

    return answering


@in_lane(MOVES, only="POST")
@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
@for_a_table
def table(request: PlayerRequest, token: str) -> HttpResponse:
    """Show the table at `token`, after playing the move that is posted to it."""
    if must_ask(request) and (invited := _invite(request, token)):
        return invited
    if not request.user.is_authenticated:
        return ask_to_log_in(request)
    if request.method == "POST":
        return _play(request, token)
    give_way()  # A contest opens hundreds of pages at once, and its first moves go before them.
    state = look_at(request, token)
    return _show(request, state, confirm=_question(request, state))


def look_at(request: PlayerRequest, token: str) -> TableState:
    """Return the table at `token`, if the maker of `request` may see it: use `for_a_table`."""
    return services.look(token, request.user)


def draw(
    request: PlayerRequest, state: TableState, template: str = "play/fragment.html", **extra: Any
) -> str:
    """Return `state` as the maker of `request` sees it, with `extra` for the `template`."""
    scene = Scene.of(state, request.user)
    try:
        me = scene.occupant
        coach = me and Commentary.of(me, scene.view, state.sight, state.table.can_watch)
    except DamagedData:  # Only the coach plays the log again, so loading could not tell.
        raise DamagedTable(f"Table {state.table.pk} is damaged (its log).") from None
    context = {"error": "", "notice": "", "typed": None, "confirm": None} | extra
    farewell = None if scene.me else Farewell.of(state, request.user.pk, scene.ended)
    context |= {"scene": scene, "coach": coach, "farewell": farewell}
    return render_to_string(template, context, request)


def _play(request: PlayerRequest, token: str) -> HttpResponse:
    move = read_move(request.POST)
    try:
        if request.POST.get("action") == "again":
            onward = HttpResponseClientRedirect if request.htmx else HttpResponseRedirect
            return onward(sit_again(token, request.user).url)
        if move is None:
            raise Refused(say("That is not a move. Use the buttons on the table."))
        if move.action in ("leave", *REMOVALS) and "confirmed" not in request.POST:
            if request.htmx:
                return _show(request, look_at(request, token), confirm=move)
            # A question that was the reply to a POST would have Back ask to send that again.
            query = urlencode({"ask": move.action, "target": move.target or ""})
            return HttpResponseRedirect(f"{request.path}?{query}")
        state = services.play(token, request.user, move)
    except Removed:
        raise
    except StaleMove as error:
        state = look_at(request, token)
        if request.htmx:
            return _show(request, state, notice=sentence(error))
        messages.info(request, sentence(error))
    except (Refused, IllegalMove) as error:
        if isinstance(error, NameTaken) and (invited := _invite(request, token, sentence(error))):
            return invited
        typed = move.bet[:100] if move and move.action == "deal" else None
        return _show(request, look_at(request, token), error=sentence(error), typed=typed)
    return _show(request, state) if request.htmx else HttpResponseRedirect(request.path)


def _question(request: PlayerRequest, state: TableState) -> Move | None:
    """Return the move that the address asks to confirm, unless it can no longer be made."""
    action, target = request.GET.get("ask"), number_in(request.GET, "target")
    if not action or not (me := state.occupant(request.user.pk)) or me.ending:
        return None
    if state.table.contest and state.table.contest.homework:
        return None
    removable = me is state.host and any(one.sitting_id == target for one in state.seated)
    if action == "leave" or (action in REMOVALS and removable):
        return Move(action, state.engine.round, me.step, target=target)
    return None


def _invite(request: PlayerRequest, token: str, error: str = "") -> HttpResponse | None:
    """Ask for or show a guest's name, if the table at `token` is one that friends may join."""
    found = Table.objects.filter(token=token, seats__gt=1, contest=None).first()
    if found is None:
        return None
    state, visitor = TableState.load(found, timezone.now()), request.user.pk
    seated = state.occupant(visitor)
    last = last_sitting(found, visitor) if visitor and not seated else None
    no_seat = None if seated else why_no_seat(state, visitor, last)
    only_looks = no_seat or "watch" in request.GET
    if not (error or must_ask(request, known=bool(seated or last or only_looks))):
        return None
    if found.neighbours and not neighbours.know(found.rules):
        neighbours.study(found.rules)  # Now, since a guest is made and seated under one lock.
    opener = found.host.name if found.host and _has_name(found.host) and not found.closed else ""
    named = visitor is not None and _has_name(request.user)
    host = marked(state.host.name, state.host.is_guest) if state.host else opener
    invitation = Invitation(
        say("{game} table", game=GAMES[found.rules.game]),
        host,
        wording.summary(found.rules),
        no_seat.sentence if no_seat else "",
        seats_guests=not seated and any(one.is_guest for one in state.seated),
        watch=f"{found.url}?watch" if named and not seated else "",
        screen="" if named else found.screen_url,
        lasting=no_seat is NoSeat.MOVED,
    )
    return admit(request, invitation, partial(services.enter, token), error)


def _has_name(player: Player) -> bool:
    return not player.is_guest or bool(player.guest_name)


def _show(request: PlayerRequest, state: TableState, **extra: Any) -> HttpResponse:
    template = "play/fragment.html" if request.htmx else "play/table.html"
    return HttpResponse(draw(request, state, template, token=get_token(request), **extra))
