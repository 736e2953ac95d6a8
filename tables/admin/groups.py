"""Groups. No column or filter here reaches a group's address, its code, or a member's card."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Prefetch, Q
from django.http import HttpRequest

from tables.admin.base import ReadOnly, in_any_case
from tables.models import Group, Member, Player
from tables.models.names import tidy_name


@admin.register(Group)
class GroupAdmin(ReadOnly):
    """Classes and clubs: who hosts each, and how large it is."""

    list_display = fields = ["name", "hosted_by", "people", "locked", "archived", "created_at"]  # type: ignore[assignment]
    sortable_by = []
    search_fields = ["hosts"]
    search_help_text = "By name or host."

    def get_queryset(self, request: HttpRequest) -> Any:
        """Return the groups, each with its hosts and its size. A join would count for all."""
        members = Member.objects.current().filter(group=OuterRef("pk"))
        counts = members.values("group").annotate(size=Count("pk")).values("size")
        hosts = Prefetch("hosts", Player.objects.order_by("pk"))
        return super().get_queryset(request).annotate(size=counts).prefetch_related(hosts)

    def get_search_results(self, request: HttpRequest, queryset: Any, term: str) -> Any:
        """Return the groups with `term` in their name, or in a host's."""
        hosted, _ = super().get_search_results(request, Group.objects.all(), term)
        named = Q(name__regex=in_any_case(tidy_name(term)))
        return queryset.filter(named | Q(pk__in=hosted.values("pk"))), False

    def hosted_by(self, group: Group) -> str:
        """Return the names of the hosts of `group`."""
        return ", ".join(host.name for host in group.hosts.all())

    @admin.display(description="members")
    def people(self, group: Any) -> int:
        """Return how many are in `group`."""
        return group.size or 0
