"""The lobby, the ways to open a table, and the rules page."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from gameplay import BlackjackError, Rules
from gameplay.odds import round_value
from gameplay.rules import GAMES, MAX_SEATS
from tables.common import repeats
from tables.common.decks import site_shoe
from tables.common.http import PlayerRequest
from tables.common.lanes import ODDS, in_lane
from tables.common.language import say
from tables.common.limits import NEW_TABLES
from tables.common.onward import not_a_page
from tables.common.refusals import Refused, sentence
from tables.common.rules_form import RulesForm
from tables.groups.selectors import groups_of
from tables.groups.work.agenda import Agenda
from tables.joining import visitors
from tables.joining.forms import GuestForm
from tables.lobby import selectors
from tables.lobby.forms import NewTableForm
from tables.models import Player
from tables.play import neighbours
from tables.play import services as play

READY_MADE = GAMES | {"house": Rules.named("house", split=True, surrender=True)}
"""Each game as one press opens it."""
FIRST_BET = "10"


@login_not_required
def lobby(request: HttpRequest) -> HttpResponse:
    """Show a player the ways to play and what they have going, or welcome a stranger."""
    player, games = request.user, READY_MADE.values()
    if not isinstance(player, Player):
        form = GuestForm(request, sent=False, named=False)
        return render(request, "lobby/welcome.html", {"games": games, "form": form})
    groups = list(groups_of(player))
    context = {
        "games": games,
        "groups": groups,
        "sittings": selectors.open_sittings(player),
        "screens": selectors.hosted_without_a_seat(player),
        "counts_for": selectors.counted_by_table(player),
        "ended": selectors.ended_sittings(player),
        "listed": selectors.listed_tables(player),
        "contests": selectors.recent_contests(player),
        "agenda": Agenda.for_lobby(player) if groups else Agenda([]),
        "summary": selectors.summary,
    }
    return render(request, "lobby/lobby.html", context)


@login_not_required
def deal_me_in(request: HttpRequest) -> HttpResponse:
    """Seat a visitor at Casino, as a guest if need be, and deal their first hand."""

    def deal(player: Player) -> str:
        address = _open(request, player, Rules(), deal=True)
        aim = say("Get closer to 21 than the dealer, without going over.")
        messages.info(request, aim, extra_tags="aim")
        return address

    return visitors.as_guest(request, deal)


@login_not_required
def friends(request: HttpRequest) -> HttpResponse:
    """Offer the three games, and open a table for friends at the one that is pressed."""
    screen = "screen" in request.POST

    def invite(player: Player) -> str:
        rules = READY_MADE.get(request.POST.get("game", ""), Rules())
        return _open(request, player, rules, seats=MAX_SEATS, screen=screen)

    context = {"games": READY_MADE.values(), "seats": MAX_SEATS}
    return visitors.as_named_guest(
        request, invite, "lobby/friends.html", context, needs_name=not screen
    )


@in_lane(ODDS)
def new_table(request: PlayerRequest) -> HttpResponse:
    """Open a table with any rules, and the player in its first seat."""
    if request.method != "POST":
        asked = RulesForm.from_query(request.GET)
        form = NewTableForm(initial=dict(asked.data))
        return render(request, "lobby/new.html", {"form": form} | _edge_of(asked))
    form = NewTableForm(request.POST)
    try:
        if form.is_valid():
            return redirect(_open(request, request.user, form.rules, **form.table_options))
    except (Refused, BlackjackError) as error:
        form.add_error(None, sentence(error))
    return render(request, "lobby/new.html", {"form": form} | _edge_of(RulesForm(request.POST)))


@in_lane(ODDS)
@not_a_page
def edge(request: HttpRequest) -> HttpResponse:
    """Show the house edge of the rules being chosen on the new-game form."""
    return render(request, "lobby/edge.html", _edge_of(RulesForm(request.GET)))


@in_lane(ODDS)
@login_not_required
def rules(request: HttpRequest) -> HttpResponse:
    """Teach the game that the query names."""
    form = RulesForm.from_query(request.GET)
    return render(request, "lobby/rules.html", {"form": form, "rules": form.rules})


def _open(
    request: HttpRequest, host: Player, rules: Rules, deal: bool = False, **options: Any
) -> str:
    """Open a table, however often the form is sent, maybe `deal` at it, and return its address."""
    stacked = site_shoe(rules.decks)
    if options.get("neighbours"):
        neighbours.study(rules)

    def start() -> str:
        if not NEW_TABLES.take(host.pk):
            raise Refused(
                say("You can open {most} tables an hour. Try again later.", most=NEW_TABLES.times)
            )
        table = play.open_table(host, rules, stacked=stacked, **options)
        if deal and (seated := play.look(table.token, host).occupant(host.pk)):
            play.play(table.token, host, play.Move("deal", 0, seated.step, FIRST_BET))
        return table.url if table.seated else table.screen_url

    return repeats.once(request, host, start)


def _edge_of(form: RulesForm) -> dict[str, Any]:
    """Return the edge of exactly the rules in `form`, or why they have none."""
    if not form.is_valid():
        return {"refusal": next(iter(form.errors.values()))[0]}
    return {"rules": form.rules, "edge": round_value(form.rules), "refusal": ""}
