"""Games: each is one player's stay at a table."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tables.admin.base import ReadOnly, list_link
from tables.display import wording
from tables.hosting.audit import is_sound
from tables.models import Sitting, Table
from tables.play import services as play
from tables.play.state import TableState

DAMAGED = "The table is damaged. “Close damaged table” ends its games from their records."
KINDS = {
    (False, False): "{game}",
    (True, False): "{game}, shared",
    (False, True): "{game}, stacked",
    (True, True): "{game}, shared, stacked",
}
"""A table, by whether it is shared and whether it is stacked."""


class OpenOrEnded(admin.SimpleListFilter):
    """Whether a game is still being played."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """Return the choices."""
        return [("open", "Open"), ("ended", "Ended")]

    def queryset(self, request: HttpRequest, sittings: QuerySet[Sitting]) -> QuerySet[Sitting]:
        """Return the `sittings` in the chosen state."""
        if self.value() == "open":
            return sittings.filter(ended_at=None, ending="")  # The ending leads to an index.
        return sittings.exclude(ended_at=None) if self.value() else sittings


@admin.register(Sitting)
class SittingAdmin(ReadOnly):
    """Games and their chips."""

    summary = ["player", "rules", "chips", "stake", "rounds", "ranked", "state"]
    list_display = ["__str__", *summary]
    list_filter = [OpenOrEnded, "ending", "ranked"]
    lookups = ("career__id__exact", "state", "ending__exact", "ranked__exact")
    list_select_related = ["career__player", "table"]
    search_fields = ["career__player"]
    actions = ["settle", "close_damaged"]
    fields = [*summary, "cards", "started_at", "ended_at", "records"]

    def player(self, sitting: Sitting) -> str:
        """Return whose `sitting` it is."""
        return str(sitting.career)

    def rules(self, sitting: Sitting) -> str:
        """Return what is played in `sitting`."""
        table = sitting.table
        return KINDS[table.shared, table.stacked].format(game=table.game.title())

    def state(self, sitting: Sitting) -> str:
        """Return how `sitting` ended, if it has."""
        return sitting.get_ending_display() or "Open"

    def cards(self, sitting: Sitting) -> str:
        """Return the counts of cards at the table of `sitting`, from a watcher's view."""
        if (state := _read(sitting.table)) is None:
            return DAMAGED
        view = state.engine.view(None)
        counts = f"{view.shoe_count} in the shoe and {view.hopper_count} in the hopper"
        return f"{counts} ({wording.summary(view.rules)})"

    def records(self, sitting: Sitting) -> str:
        """Return a link to the rounds of `sitting`."""
        return list_link("result", "Its rounds", {"sitting__id__exact": sitting.pk})

    def buttons(self, request: HttpRequest, row: Sitting) -> list[str]:
        """Return the way to end `row`, if it is open."""
        if row.ended_at:
            return []
        return ["settle"] if _read(row.table) else ["close_damaged"]

    def has_settle_permission(self, request: HttpRequest) -> bool:
        """Return whether the admin behind `request` may close games."""
        return request.user.has_perm("tables.change_sitting")

    @admin.action(description="Settle and close", permissions=["settle"])
    def settle(self, request: HttpRequest, sittings: QuerySet[Sitting]) -> HttpResponse | None:
        """End `sittings` as if their players had left."""
        settled = 0
        for sitting in sittings.filter(ended_at=None):
            try:
                play.close_sitting(sitting)
            except play.DamagedTable:
                self.message_user(request, f"{sitting} is still open. {DAMAGED}", messages.ERROR)
            else:
                self.log_change(request, sitting, "Settled and closed.")
                settled += 1
        self.message_user(
            request, f"Settled: {settled}. A hand at a shared table ends with its round."
        )
        return self.back_to(request)

    @admin.action(description="Close damaged table", permissions=["settle"])
    def close_damaged(
        self, request: HttpRequest, sittings: QuerySet[Sitting]
    ) -> HttpResponse | None:
        """End every game at the tables of `sittings` that are damaged. Sound ones are left."""
        closed = 0
        for sitting in sittings.filter(ended_at=None):
            sitting.refresh_from_db()  # It may have shared a table with the last.
            if not (sitting.ended_at or (_read(sitting.table) and is_sound(sitting.table))):
                play.close_damaged(sitting.table)
                self.log_change(request, sitting, "Closed, with its damaged table.")
                closed += 1
        self.message_user(request, f"Damaged tables closed: {closed}.")
        return self.back_to(request)


def _read(table: Table) -> TableState | None:
    """Return the state of `table`, unless it is damaged."""
    try:
        return TableState.load(table, timezone.now())
    except play.DamagedTable:
        return None
