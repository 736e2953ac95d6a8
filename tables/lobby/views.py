"""The lobby, the new-game form and the rules page."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from gameplay import BlackjackError, IllegalMove
from gameplay.odds import round_value
from tables.common.http import PlayerRequest
from tables.common.limits import NEW_TABLES
from tables.common.rules_form import RulesForm
from tables.lobby.forms import NewTableForm
from tables.models import Sitting, Table
from tables.play import clock, services

LISTED_TABLES = 20


@login_not_required
def lobby(request: PlayerRequest) -> HttpResponse:
    """Show a player's open games and the listed tables, or welcome a stranger."""
    if not request.user.is_authenticated:
        return render(request, "lobby/welcome.html")
    now = timezone.now()
    open_sittings = Sitting.objects.filter(career__player=request.user, ended_at=None)
    sittings = []
    for sitting in open_sittings.select_related("table").defer("table__state").order_by("-pk"):
        if clock.is_idle(sitting.table, now):
            services.look(sitting.table.token, request.user)  # Cashes everyone out.
        else:
            sittings.append(sitting)
    listed = Table.objects.filter(listed=True, seated__gt=0, active_at__gt=now - clock.IDLE)
    listed = listed.select_related("host").defer("state").order_by("-active_at")
    return render(
        request, "lobby/lobby.html", {"sittings": sittings, "listed": listed[:LISTED_TABLES]}
    )


def new_table(request: PlayerRequest) -> HttpResponse:
    """Open a table, with the player in its first seat."""
    if request.method != "POST":
        form = NewTableForm(initial=request.GET.dict())
        rules = RulesForm.from_query(request.GET).rules
    else:
        form = NewTableForm(request.POST)
        try:
            if form.is_valid():
                return redirect(_open(request, form).url)
        except BlackjackError as error:
            form.add_error(None, str(error))
        rules = form.rules
    context = {"form": form, "rules": rules, "edge": round_value(rules)}
    return render(request, "lobby/new.html", context)


def edge(request: HttpRequest) -> HttpResponse:
    """Show the house edge of the rules being chosen on the new-game form."""
    form = RulesForm.from_query(request.GET)
    context = {"rules": form.rules, "edge": None if form.errors else round_value(form.rules)}
    return render(request, "lobby/edge.html", context | {"errors": form.errors})


@login_not_required
def rules(request: HttpRequest) -> HttpResponse:
    """Teach the game that the query names."""
    form = RulesForm.from_query(request.GET)
    return render(request, "lobby/rules.html", {"form": form, "rules": form.rules})


def _open(request: PlayerRequest, form: NewTableForm) -> Table:
    if not NEW_TABLES.take(request.user.pk):
        raise IllegalMove(f"You can open {NEW_TABLES.times} tables an hour. Try again later.")
    data = form.cleaned_data
    return services.open_table(
        request.user,
        form.rules,
        data["seats"],
        data["turn_seconds"],
        data["listed"],
        form.stacked_shoe(),
    )
