"""Contests. A contest's secret decides its cards, so no column or filter here reaches it."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html

from tables.admin.base import ReadOnly, in_any_case, keys_of
from tables.contests import services as contests
from tables.models import Contest, Entrant
from tables.models.names import tidy_name

PHASES = {"gathering": "Waiting", "playing": "Under way", "cancelled": "Cancelled"}


@admin.register(Contest)
class ContestAdmin(ReadOnly):
    """Contests, and the way to each one's results."""

    summary = ["name", "hosted_by", "game", "rounds", "people", "state", "created_at"]
    list_display = ["__str__", *summary]
    list_select_related = ["host"]
    sortable_by = []
    search_fields = ["host"]
    search_help_text = "By title, host or entrant."
    actions = ["end"]

    def get_queryset(self, request: HttpRequest) -> Any:
        """Return the contests, each with its number of entrants. A join would count for all."""
        entrants = Entrant.objects.filter(contest=OuterRef("pk"), removed=False)
        counts = entrants.values("contest").annotate(people=Count("pk")).values("people")
        return super().get_queryset(request).annotate(entered=counts)

    def get_search_results(self, request: HttpRequest, queryset: Any, term: str) -> Any:
        """Return the contests with `term` in their title, or in a host's or an entrant's name."""
        if not tidy_name(term):
            return queryset, False
        hosted, _ = super().get_search_results(request, Contest.objects.all(), term)
        pattern = in_any_case(tidy_name(term))
        entered = Entrant.objects.filter(name__regex=pattern, removed=False).values("contest")
        found = Q(title__regex=pattern) | Q(pk__in=entered) | Q(pk__in=hosted.values("pk"))
        return queryset.filter(pk__in=keys_of(Contest.objects.filter(found))), False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        """Return what is shown. A contest's page is for those who may see rounds, or its group."""
        shown = request.user.has_perm("tables.view_result") and not (obj and obj.group_id)
        return self.summary + ["page"] * shown

    def hosted_by(self, contest: Contest) -> str:
        """Return the name of the host of `contest`."""
        if contest.group_id:
            return "A group"
        return contest.host.name if contest.host else "Nobody"

    @admin.display(description="entrants")
    def people(self, contest: Any) -> int:
        """Return how many are in `contest`."""
        return contest.entered or 0

    def state(self, contest: Contest) -> str:
        """Return how far `contest` has got."""
        return PHASES.get(contest.phase, "Over")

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
