"""What all of the admin's pages share."""

import re
from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from tables.common.http import number_in
from tables.models import Player
from tables.models.names import name_key, tidy_name
from tables.play.services import DamagedTable

FEW = 100
"""Fewer rows than this are picked out by their keys."""
SAME_LETTER = ("iI\u0131\u0130", "\u03c3\u03c2\u03a3")
"""Letters with more than two forms: the Turkish i and the Greek sigma."""


class Guarded(admin.ModelAdmin[Any]):
    """A list that takes only named filters. Its one search field is the path to a row's player."""

    lookups: tuple[str, ...] = ()
    """Django would otherwise filter on any field, shown or not, which is a way to read it."""
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 20
    ordering = ["-pk"]

    class Media:
        css = {"all": ["tables/admin.css"]}

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Return whether the address may filter by `lookup`."""
        return lookup in self.lookups

    def get_search_results(self, request: HttpRequest, queryset: Any, term: str) -> Any:
        """Return the rows of the players whose names hold `term`, in any letter case."""
        if self.search_fields and (term := tidy_name(term)):
            # In this order, since on SQLite a pattern calls Python for each row that reaches it.
            guests = Q(is_guest=True) & Q(guest_name__regex=in_any_case(term))
            accounts = Q(is_guest=False, name_key__contains=name_key(term))
            players = keys_of(Player.objects.filter(accounts | guests))
            theirs = self.model.objects.filter(**{f"{self.search_fields[0]}__in": players})
            # By key, so that a page joins only its own rows rather than sorting every match.
            queryset = queryset.filter(pk__in=theirs.values("pk"))
        return queryset, False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Show the list or take an action on it, which a table past repair cuts short."""
        try:
            return super().changelist_view(request, extra_context)
        except DamagedTable as error:
            return self.cut_short(request, error)

    def cut_short(self, request: HttpRequest, error: DamagedTable) -> HttpResponse:
        """Go to the list, and say that `error` stopped what was asked."""
        self.message_user(request, f"That could not be finished. {error}", messages.ERROR)
        return redirect(f"admin:tables_{self.opts.model_name}_changelist")

    def buttons(self, request: HttpRequest, row: Any) -> list[str]:
        """Return the names of the list's actions that make sense on the page of `row`."""
        return []

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """Draw a row's page, with a button for each of its actions that this admin may take."""
        allowed = self.get_actions(request)
        offered = self.buttons(request, row) if (row := context["original"]) else []
        context["buttons"] = [allowed[name][1:] for name in offered if name in allowed]  # type: ignore[index]
        return super().render_change_form(request, context, *args, **kwargs)

    def back_to(self, request: HttpRequest) -> HttpResponse | None:
        """Return to a row's page, if the action in `request` was started by a button there."""
        if row := number_in(request.POST, "from_page"):
            return redirect(f"admin:tables_{self.opts.model_name}_change", row)
        return None


class ReadOnly(Guarded):
    """Rows that only play may change."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Refuse."""
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Refuse."""
        return False

    has_delete_permission = has_change_permission


def keys_of(found: QuerySet[Any]) -> Iterable[int]:
    """Return the keys of the rows `found` by part of a name: as a list, if they are few.

    No index finds those, and as a subquery the scan runs for a list's count and again for its page.
    """
    keys = found.order_by().values_list("pk", flat=True)
    return few if len(few := list(keys[:FEW])) < FEW else keys


def in_any_case(term: str) -> str:
    """Return a pattern for `term` in any letter case. SQLite can fold only ASCII letters."""

    def either(letter: str) -> str:
        forms = next((one for one in SAME_LETTER if letter in one), None)
        return "|".join(map(re.escape, forms or {letter, letter.lower(), letter.upper()}))

    # No name or title is longer, and a database refuses a huge pattern.
    return "".join(f"(?:{either(letter)})" for letter in term[:100])


def list_link(model: str, text: str, query: dict[str, int]) -> str:
    """Return a link, saying `text`, to the rows of `model` that `query` picks."""
    address = reverse(f"admin:tables_{model}_changelist", query=query)
    return format_html('<a href="{}">{}</a>', address, text)
