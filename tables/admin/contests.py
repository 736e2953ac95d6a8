"""Contests. A contest's secret decides its cards, so no column or filter here reaches it."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from tables.admin.base import ReadOnly
from tables.contests import services as contests
from tables.models import Contest, Entrant


@admin.register(Contest)
class ContestAdmin(ReadOnly):
    """Contests, and the way to each one's results."""

    summary = ["hosted_by", "game", "rounds", "people", "state", "created_at"]
    list_display = ["__str__", *summary]
    list_select_related = ["host"]
    sortable_by = []
    actions = ["end"]

    def get_queryset(self, request: HttpRequest) -> Any:
        """Return the contests, each with its number of entrants. A join would count for all."""
        entrants = Entrant.objects.filter(contest=OuterRef("pk"), removed=False)
        counts = entrants.values("contest").annotate(people=Count("pk")).values("people")
        return super().get_queryset(request).annotate(entered=counts)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        """Return what is shown. The contest's own page is for those who may see rounds."""
        return self.summary + ["page"] * request.user.has_perm("tables.view_result")

    def hosted_by(self, contest: Contest) -> str:
        """Return the name of the host of `contest`."""
        return contest.host.name if contest.host else "Nobody"

    @admin.display(description="entrants")
    def people(self, contest: Any) -> int:
        """Return how many are in `contest`."""
        return contest.entered or 0

    def state(self, contest: Contest) -> str:
        """Return how far `contest` has got."""
        return "Over" if contest.ended_at else "Under way" if contest.started_at else "Waiting"

    def page(self, contest: Contest) -> str:
        """Return a link to `contest`."""
        return format_html('<a href="{}">Its board, results and spreadsheets</a>', contest.url)

    def buttons(self, request: HttpRequest, row: Contest) -> list[str]:
        """Return the way to end `row`, if it is not over."""
        return [] if row.ended_at else ["end"]

    def has_end_permission(self, request: HttpRequest) -> bool:
        """Return whether the admin behind `request` may do what only a host may."""
        return request.user.is_superuser

    @admin.action(description="End now", permissions=["end"])
    def end(self, request: HttpRequest, chosen: QuerySet[Contest]) -> HttpResponse | None:
        """End the `chosen` contests as their hosts could."""
        running = list(chosen.filter(ended_at=None))
        for contest in running:
            contests.end(contest.token)
            self.log_change(request, contest, "Ended.")
        self.message_user(request, f"Ended: {len(running)}.")
        return self.back_to(request)
