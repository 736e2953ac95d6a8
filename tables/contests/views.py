"""A contest's own page, the form that sets one up, and the list of a player's."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from tables.common import repeats
from tables.common.http import PlayerRequest, numbers_in
from tables.common.language import plural, say
from tables.common.onward import ask_to_log_in
from tables.common.refusals import Refused, sentence
from tables.contests import services
from tables.contests.admission import NoEntry
from tables.contests.board import Board
from tables.contests.forms import NewContestForm
from tables.contests.in_groups import why_no_work
from tables.contests.projector import projection_of
from tables.contests.seating import seat_entrants
from tables.contests.selectors import contests_of
from tables.display import times, wording
from tables.display.names import GAMES
from tables.joining import addresses
from tables.joining.visitors import Invitation, admit, as_onlooker, must_ask
from tables.models import Contest, Player
from tables.play.deleted import work_is_deleted
from tables.play.seating import NameTaken

FOR_THE_HOST = ("start", "end", "rematch", "final", "lock", "unlock", "new_code", "remove")
CONTESTS_A_PAGE = 25


@require_safe
def contests(request: PlayerRequest) -> HttpResponse:
    """List every contest that the player hosts or is in."""
    page = Paginator(contests_of(request.user), CONTESTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "contests/list.html", {"page": page})


def new_contest(request: PlayerRequest) -> HttpResponse:
    """Open a contest, with the player as its host, or for a `group` that they host."""
    sent = request.POST if request.method == "POST" else None
    form, group = NewContestForm(sent, initial=request.GET.dict()), None
    if token := request.POST.get("group") or request.GET.get("group"):
        if not token.isalnum():
            raise Http404
        group = get_object_or_404(request.user.hosted_groups, token=token)

    def start() -> str:
        return services.open_contest(form.draft(group), request.user).url

    if form.is_valid():
        try:
            return redirect(repeats.once(request, request.user, start))
        except Refused as error:
            form.add_error(None, sentence(error))
    context = {"form": form, "group": group, "refusal": group and why_no_work(group)}
    return render(request, "contests/new.html", context)


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def contest(request: PlayerRequest, token: str) -> HttpResponse:
    """Show the contest at `token`, or act on it. An entrant in play goes to their table."""
    player = request.user
    try:
        board = load(token, player)
    except Http404:
        if player.is_authenticated:
            raise
        return ask_to_log_in(request)
    if board.contest.discarded:
        return work_is_deleted()
    if not board.may_watch(player):
        context = {"why": NoEntry.REMOVED.sentence, "sitting": None}
        return render(request, "play/removed.html", context, status=403)
    if "watch" in request.GET:
        return as_onlooker(request, f"{board.contest.url}?board")
    me, action = board.line_of(player), request.POST.get("action", "")
    runs = player.is_authenticated and board.may_run(player)
    if _is_arriving(request, board, runs) and must_ask(request, known=False):
        return _invite(request, board)
    if action in FOR_THE_HOST and not runs:
        raise PermissionDenied
    if request.method == "POST":
        return _answer(request, board, action)
    if runs and request.GET.get("ask") == "end" and not board.contest.ended_at:
        return render(request, "contests/end.html", {"board": board})
    if me and not me.table and board.contest.homework and board.phase == "playing":
        seat_entrants(board.contest)  # A restart came between, and the loop leaves homework alone.
        me = (board := load(token, player)).line_of(player)
    if me and me.playing and board.phase == "playing" and not request.GET.keys() & {"board", "ask"}:
        return redirect(me.table_url)
    projection = runs and "board" not in request.GET and projection_of(board)
    if projection and projection.final_table:
        return redirect(projection.final_table)
    return HttpResponse(draw(request, board, "contests/contest.html", token=get_token(request)))


def load(token: str, player: Player) -> Board:
    """Return the contest at `token`, or answer that there is none that `player` may know of."""
    try:
        board = Board.load(token)
    except Contest.DoesNotExist:
        raise Http404 from None
    if board.is_outside(player.pk):
        raise Http404
    return board


def load_for_host(token: str, player: Player) -> Board:
    """Do as `load` does, and refuse a `player` who does not run the contest."""
    board = load(token, player)
    if not board.may_run(player):
        raise PermissionDenied
    return board


def draw(
    request: PlayerRequest, board: Board, template: str = "contests/board.html", **extra: Any
) -> str:
    """Return `board` as the maker of `request` sees it, with `extra` for the `template`."""
    player, contest = request.user, board.contest
    runs = board.may_run(player)
    takes_entries = board.phase == "gathering" or (board.phase == "playing" and contest.skill)
    code = runs and takes_entries and contest.code
    context = {
        "board": board,
        "me": board.line_of(player),
        "runs": runs,
        "projection": projection_of(board) if runs else None,
        "inspects": board.phase == "decided" and board.may_inspect(player),
        "join": code and addresses.JoinCode(code, addresses.site_address(request)),
    }
    return render_to_string(template, context | extra, request)


def _is_arriving(request: PlayerRequest, board: Board, runs: bool) -> bool:
    """Return whether `request` is about getting in, from someone who `runs` `board` or not."""
    if board.contest.group_id:  # Its members have their names.
        return False
    naming = "name" in request.POST or "rename" in request.GET
    if board.line_of(request.user):
        return naming and board.phase == "gathering"
    watching = request.user.is_authenticated and "board" in request.GET
    return naming or request.POST.get("action") == "join" or not (runs or watching)


def _answer(request: PlayerRequest, board: Board, action: str) -> HttpResponse:
    """Do the posted `action`, or ask first, and redirect so that Back sends nothing again."""
    contest = board.contest
    if action == "end" and "confirmed" not in request.POST:
        return redirect(f"{contest.url}?ask=end")
    if action == "remove" and "confirmed" not in request.POST:
        query = {"target": numbers_in(request.POST, "target")}
        return redirect(reverse("contest_removal", args=[contest.token], query=query))
    try:
        onward = _act(request, contest, action)
    except NameTaken as error:
        return _invite(request, board, sentence(error))
    except Refused as error:
        messages.error(request, sentence(error))
        onward = f"{contest.url}?board"
    return redirect(onward)


def _act(request: PlayerRequest, contest: Contest, action: str) -> str:
    """Do `action` to `contest`, and return the address that it leads to."""
    token = contest.token
    match action:
        case "join":
            services.enter(token, request.user)
            seat_entrants(contest)
        case "withdraw":
            services.withdraw(token, request.user)
            return f"{contest.url}?board"  # Not to the invitation, which a lock makes a refusal.
        case "start":
            services.start(token)
        case "end":
            services.end(token)
        case "lock" | "unlock":
            services.set_locked(token, action == "lock")
        case "new_code":
            services.change_code(token, request.POST.get("code", ""))
        case "remove":
            if "lock" in request.POST and not contest.group_id:
                services.set_locked(token, True)
            services.remove(token, numbers_in(request.POST, "target"))
            messages.success(request, say("They are out of the contest and its results."))
            # An entrant who runs it for want of a host may just have removed themselves.
            runs = Board.load(token).may_run(request.user)
            return reverse("contest_people", args=[token]) if runs else reverse("lobby")
        case "rematch":
            return services.rematch(token, request.user).url
        case "final":
            return services.final(token, request.user, request.POST.get("top", "")).url
        case _:
            raise Refused(say("That is not something to do here. Use the buttons on the page."))
    # A host who plays too stays on the board if that is where they were.
    return f"{contest.url}?board" if "board" in request.GET and action != "join" else contest.url


def _invite(request: PlayerRequest, board: Board, error: str = "") -> HttpResponse:
    contest = board.contest
    # Entering gives its own refusal, and someone who is in is only correcting their name.
    asking = request.method != "POST" and not board.line_of(request.user)
    closed = board.why_no_entry(request.user.pk) if asking else None
    rules = wording.summary(contest.rules, contest.flat_bet)
    game = GAMES[contest.rules.game]
    length = plural(contest.rounds, "{n} round of {game}", "{n} rounds of {game}", game=game)
    lasting = closed not in (None, NoEntry.LOCKED, NoEntry.FULL)
    invitation = Invitation(
        contest.name,
        contest.host.name if contest.host and not lasting else "",  # Who then invites nobody.
        wording.Terms(f"{length} · {rules}"),
        closed.sentence if closed else "",
        links_back=contest.host is not None and contest.phase != "cancelled",
        watch=f"{contest.url}?watch" if contest.started_at or contest.is_final else "",
        closes=times.when(contest.closes_at, contest.zone)
        if contest.closes_at and not closed
        else "",
        lasting=lasting,
    )
    response = admit(request, invitation, partial(services.enter, contest.token), error)
    if request.method == "POST":
        seat_entrants(contest)
    return response
