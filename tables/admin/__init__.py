"""The admin. Chips and cards are read-only, and nothing here leads to a table's hidden cards."""

from functools import cached_property, partial
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from tables.accounts import services as accounts
from tables.display import wording
from tables.models import Player, Result, Sitting
from tables.models.players import name_key
from tables.play import services as play
from tables.play.state import TableState

admin.site.site_header = admin.site.site_title = "Blackjack admin"
admin.site.index_title = "Players, games and rounds"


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
        if self.search_fields and (term := term.strip()):
            found = Player.objects.filter(name_key__contains=name_key(term))
            queryset = queryset.filter(**{f"{self.search_fields[0]}__in": found.values("pk")})
        return queryset, False


class ReadOnly(Guarded):
    """Rows that only play may change."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Refuse."""
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Refuse."""
        return False

    has_delete_permission = has_change_permission


@admin.register(Player)
class PlayerAdmin(Guarded, UserAdmin[Player]):
    """Accounts, with their sittings."""

    list_display = ["username", "rounds", "net", "is_active", "is_staff", "last_login"]
    list_filter = ["is_active", "is_staff"]
    lookups = ("is_active__exact", "is_staff__exact")
    list_select_related = ["career"]
    search_fields = ["id"]
    actions = ["suspend", "reinstate"]
    fieldsets = [
        (None, {"fields": ["username", "password", "may_log_in", "date_joined", "last_login"]}),
        ("Play", {"fields": ["rounds", "net", "sittings"]}),
        ("Rights", {"fields": ["is_staff", "is_superuser", "groups"], "classes": ["collapse"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        """Return what cannot be edited. A name is fixed, and only a superuser grants rights."""
        rights = [] if request.user.is_superuser else ["is_staff", "is_superuser", "groups"]
        fixed = ["username", "may_log_in", "date_joined", "last_login", "rounds", "net", "sittings"]
        return fixed + rights if obj else []

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Return whether `obj` may be edited by the admin behind `request`."""
        return _outranks(request, obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Return whether `obj` may be deleted by the admin behind `request`."""
        return _outranks(request, obj) and super().has_delete_permission(request, obj)

    def log_change(self, request: HttpRequest, obj: Player, message: Any) -> Any:
        """Note a change to `obj`, such as a new password, and lift any lock on them."""
        accounts.forget_guesses(obj)
        return super().log_change(request, obj, message)

    @admin.display(boolean=True)
    def may_log_in(self, player: Player) -> bool:
        """Return whether `player` is not suspended."""
        return player.is_active

    def rounds(self, player: Player) -> int:
        """Return the rounds that `player` has finished."""
        return player.career.rounds if hasattr(player, "career") else 0

    def net(self, player: Player) -> str:
        """Return what `player` has gained over all sittings."""
        return wording.gain(player.career.net if hasattr(player, "career") else 0)

    def sittings(self, player: Player) -> str:
        """Return links to the latest sittings of `player`, with their chips."""
        if not hasattr(player, "career"):
            return "None yet."
        latest = format_html_join(
            "",
            '<a href="{}">{}</a>: ${} and ${} staked, {} rounds, {}<br>',
            (
                (
                    reverse("admin:tables_sitting_change", args=[sitting.pk]),
                    *(
                        sitting,
                        sitting.chips,
                        sitting.stake,
                        sitting.rounds,
                        sitting.ending or "open",
                    ),
                )
                for sitting in player.career.sittings.order_by("-pk")[:10]
            ),
        )
        owner = {"career__id__exact": player.career.pk}
        return format_html(
            "{}{} · {}",
            latest,
            _link("sitting", "All games", owner),
            _link("result", "All rounds", owner),
        )

    @admin.action(description="Suspend selected players", permissions=["change"])
    def suspend(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        """Suspend `players`, other than the admin who asks."""
        others = [p for p in players if p != request.user and _outranks(request, p)]
        for player in others:
            accounts.suspend(player)
        self.message_user(request, f"Suspended: {len(others)}.")

    @admin.action(description="Reinstate and unlock selected players", permissions=["change"])
    def reinstate(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        """Let `players` log in again, after a suspension or too many wrong passwords."""
        allowed = [player for player in players if _outranks(request, player)]
        for player in allowed:
            accounts.reinstate(player)
        self.message_user(request, f"Reinstated: {len(allowed)}.")

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        """Delete `obj` exactly as they could themselves."""
        # After Django's own transaction, in which all of their tables would stay locked at once.
        transaction.on_commit(partial(accounts.delete_account, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        """Delete each player in `queryset` exactly as they could themselves."""
        for player in queryset:
            accounts.delete_account(player)


class OpenOrEnded(admin.SimpleListFilter):
    """Whether a sitting is still being played."""

    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """Return the choices."""
        return [("open", "Open"), ("ended", "Ended")]

    def queryset(self, request: HttpRequest, sittings: QuerySet[Sitting]) -> QuerySet[Sitting]:
        """Return the `sittings` in the chosen state."""
        return (
            sittings.filter(ended_at__isnull=self.value() == "open") if self.value() else sittings
        )


@admin.register(Sitting)
class SittingAdmin(ReadOnly):
    """Games and their chips."""

    summary = ["player", "rules", "chips", "stake", "rounds", "ranked", "state"]
    list_display = ["__str__", *summary]
    list_filter = [OpenOrEnded, "ending", "ranked"]
    lookups = ("career__id__exact", "state", "ending__exact", "ranked__exact")
    list_select_related = ["career__player", "table"]
    search_fields = ["career__player"]
    actions = ["settle"]
    fields = [*summary, "cards", "started_at", "ended_at", "records"]

    def player(self, sitting: Sitting) -> str:
        """Return whose `sitting` it is."""
        return str(sitting.career)

    def rules(self, sitting: Sitting) -> str:
        """Return what is played in `sitting`."""
        table = sitting.table
        return table.game.title() + ", shared" * table.shared + ", stacked" * table.stacked

    def state(self, sitting: Sitting) -> str:
        """Return how `sitting` ended, if it has."""
        return sitting.get_ending_display() or "Open"

    def cards(self, sitting: Sitting) -> str:
        """Return the counts of cards at the table of `sitting`, from a watcher's view."""
        view = TableState.load(sitting.table, timezone.now()).engine.view(None)
        counts = f"{view.shoe_count} in the shoe and {view.hopper_count} in the hopper"
        return f"{counts} ({wording.summary(view.rules)})"

    def records(self, sitting: Sitting) -> str:
        """Return a link to the rounds of `sitting`."""
        return _link("result", "Its rounds", {"sitting__id__exact": sitting.pk})

    def has_settle_permission(self, request: HttpRequest) -> bool:
        """Return whether the admin behind `request` may close sittings."""
        return request.user.has_perm("tables.change_sitting")

    @admin.action(description="Settle and close selected games", permissions=["settle"])
    def settle(self, request: HttpRequest, sittings: QuerySet[Sitting]) -> None:
        """End `sittings` as if their players had left."""
        still_open = list(sittings.filter(ended_at=None))
        for sitting in still_open:
            play.close_sitting(sitting)
        self.message_user(
            request, f"Settled: {len(still_open)}. A hand at a shared table ends with its round."
        )


@admin.register(Result)
class ResultAdmin(ReadOnly):
    """Finished rounds, as their players saw them."""

    summary = ["player", "cards", "dealer", "decisions", "staked", "net", "chips"]
    list_display = ["__str__", *summary]
    lookups = ("career__id__exact", "sitting__id__exact")
    list_select_related = ["career__player", "round"]
    sortable_by = []
    fields = ["sitting", *summary, "outcome", "finished"]

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *_: Any) -> Any:
        """Return pages of `queryset` counted only to 20 beyond the one asked for."""
        page = request.GET.get("p", "")
        reach = per_page * (20 + (int(page) if page.isdecimal() and len(page) < 9 else 0))

        class NearPages(Paginator[Any]):
            @cached_property
            def count(self) -> int:
                return int(queryset.values("pk")[:reach].count())

        return NearPages(queryset, per_page)

    def get_ordering(self, request: HttpRequest) -> list[str]:
        """Return the latest first, by whichever index the filter uses."""
        if "sitting__id__exact" in request.GET:
            return ["sitting_id", "-number"]
        return ["career_id", "-serial"] if "career__id__exact" in request.GET else ["-pk"]

    def player(self, result: Result) -> str:
        """Return whose `result` it is."""
        return str(result.career)

    def dealer(self, result: Result) -> str:
        """Return the dealer's cards in `result`."""
        return result.round.dealer

    def finished(self, result: Result) -> str:
        """Return when `result` was settled."""
        return f"{timezone.localtime(result.round.finished_at):%Y-%m-%d %H:%M:%S}"


def _outranks(request: HttpRequest, player: Player | None) -> bool:
    """Return whether `request` may touch `player`: setting a password gives their rights."""
    return request.user.is_superuser or not (player and (player.is_staff or player.is_superuser))


def _link(model: str, text: str, query: dict[str, int]) -> str:
    address = reverse(f"admin:tables_{model}_changelist", query=query)
    return format_html('<a href="{}">{}</a>', address, text)
