"""Accounts and guests."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm
from django.contrib.auth.models import Permission
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from tables.accounts import services as accounts
from tables.admin.base import Guarded, list_link
from tables.common.lanes import PASSWORDS, in_lane
from tables.common.language import plural
from tables.display import wording
from tables.joining.forms import NameField
from tables.models import Group, Guest, Player, Sitting
from tables.models.players import FORMER_PLAYER
from tables.play.services import DamagedTable

ENDED_SHOWN = 5


class People(Guarded):
    """What can be seen of a player, and done to them, with a password or without."""

    list_select_related = ["career"]
    search_fields = ["id"]
    actions = ["suspend", "reinstate"]
    play: Any = ("Play", {"fields": ["rounds", "net", "games"]})

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """Return either the guests or the accounts."""
        return super().get_queryset(request).filter(is_guest=self.model is Guest)

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Return whether `obj` may be edited by the admin behind `request`."""
        return _outranks(request, obj) and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Return whether `obj` may be deleted by the admin behind `request`."""
        return _outranks(request, obj) and super().has_delete_permission(request, obj)

    @admin.display(boolean=True)
    def may_play(self, player: Player) -> bool:
        """Return whether `player` is not suspended."""
        return player.is_active

    def rounds(self, player: Player) -> int:
        """Return the rounds that `player` has finished."""
        return player.career.rounds if hasattr(player, "career") else 0

    def net(self, player: Player) -> str:
        """Return what `player` has gained over all games."""
        return wording.gain(player.career.net if hasattr(player, "career") else 0)

    def games(self, player: Player) -> str:
        """Return links to every open game of `player` and the latest others, with their chips."""
        if not hasattr(player, "career"):
            return "None yet."
        sittings = player.career.sittings.order_by("-pk")
        shown = [*sittings.filter(ended_at=None), *sittings.exclude(ended_at=None)[:ENDED_SHOWN]]
        owner = {"career__id__exact": player.career.pk}
        return format_html(
            "{}{} · {}",
            format_html_join("", '<a href="{}">{}</a>: {}<br>', map(_line, shown)),
            list_link("sitting", "All games", owner),
            list_link("result", "All rounds", owner),
        )

    def buttons(self, request: HttpRequest, row: Player) -> list[str]:
        """Return what can be done to `row`."""
        if row == request.user or not _outranks(request, row):
            return []
        if not row.is_active:
            return ["reinstate"]
        return ["suspend"] if row.is_guest else ["suspend", "unlock"]

    @admin.action(description="Suspend", permissions=["change"])
    def suspend(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        """Shut `players` out."""
        return self._act(request, players.filter(is_active=True), accounts.suspend, "Suspended")

    @admin.action(description="Reinstate", permissions=["change"])
    def reinstate(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        """Let `players` in again, after a suspension or too many wrong passwords."""
        return self._act(request, players, accounts.reinstate, "Reinstated")

    def _act(
        self, request: HttpRequest, players: QuerySet[Player], service: Any, done: str
    ) -> HttpResponse | None:
        """Apply `service` to those `players` whom this admin may touch, and note it as `done`."""
        chosen = list(players)
        allowed = [one for one in chosen if one != request.user and _outranks(request, one)]
        for player in allowed:
            service(player)
            super().log_change(request, player, f"{done}.")
        self.message_user(request, f"{done}: {len(allowed)}.")
        if len(allowed) < len(chosen):
            refusal = "Nobody can do that to themselves, and only a superuser can do it to staff."
            self.message_user(request, refusal, messages.WARNING)
        return self.back_to(request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Return whom a deletion takes, and their groups, but not every row of their practice."""
        refused = {"staff" for one in objs if not self.has_delete_permission(request, one)}
        groups = Group.objects.filter(hosts__in=objs).distinct()
        lost = groups.exclude(hosts__in=Player.objects.exclude(pk__in=[one.pk for one in objs]))
        named = [*map(str, objs), *(f"The group {one.name}, with all its marks" for one in lost)]
        return named, {self.opts.verbose_name_plural: len(objs)}, refused, []

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """Delete outside Django's transaction, in which all their tables would stay locked."""
        player = self.get_object(request, object_id)
        if not (request.POST and player and self.has_delete_permission(request, player)):
            return super().delete_view(request, object_id, extra_context)
        name, key = str(player), player.pk
        try:
            self.delete_queryset(request, [player])
        except DamagedTable as error:
            return self.cut_short(request, error)
        return self.response_delete(request, name, key)

    def delete_queryset(self, request: HttpRequest, queryset: Iterable[Player]) -> None:
        """Delete each player in `queryset` exactly as they could themselves, and then note it."""
        for player in queryset:
            gone = self.model(pk=player.pk, username=FORMER_PLAYER)
            accounts.delete_account(player)
            if Player.objects.filter(pk=request.user.pk or 0):  # They may have deleted themselves.
                super().log_deletions(request, [gone])  # type: ignore[arg-type]

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """Note nothing: Django calls this before a deletion, which may yet fail."""


class NewPlayerForm(AdminUserCreationForm):
    """Django's form, for names in any script."""

    class Meta:
        model = Player
        fields = ["username"]
        field_classes = {"username": NameField}


@admin.register(Player)
class PlayerAdmin(People, UserAdmin[Player]):
    """Accounts, with their games."""

    add_form = NewPlayerForm
    list_display = ["username", "rounds", "net", "may_play", "is_staff", "last_login"]
    list_filter = ["is_active", "is_staff"]
    lookups = ("is_active__exact", "is_staff__exact")
    actions = ["suspend", "reinstate", "unlock", "allow_members", "forbid_members"]
    fieldsets = [
        (None, {"fields": ["username", "password", "may_play", "date_joined", "last_login"]}),
        People.play,
        ("Rights", {"fields": ["is_staff", "is_superuser", "groups"], "classes": ["collapse"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        """Return what cannot be edited. A name is fixed, and only a superuser grants rights."""
        rights = [] if request.user.is_superuser else ["is_staff", "is_superuser", "groups"]
        fixed = ["username", "may_play", "date_joined", "last_login", "rounds", "net", "games"]
        return fixed + rights if obj else []

    @in_lane(PASSWORDS, only="POST")
    def add_view(self, *args: Any, **kwargs: Any) -> HttpResponse:
        """Make an account, which hashes its password."""
        return super().add_view(*args, **kwargs)

    @in_lane(PASSWORDS, only="POST")
    def user_change_password(self, *args: Any, **kwargs: Any) -> HttpResponse:
        """Set an account's password, which hashes it."""
        return super().user_change_password(*args, **kwargs)

    def log_change(self, request: HttpRequest, obj: Player, message: Any) -> Any:
        """Note a change to `obj`, such as a new password, and lift any lock on them."""
        accounts.forget_guesses(obj)
        return super().log_change(request, obj, message)

    @admin.action(description="Unlock after wrong passwords", permissions=["change"])
    def unlock(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        """Let `players` try their passwords again at once."""
        return self._act(request, players, accounts.forget_guesses, "Unlocked")

    def buttons(self, request: HttpRequest, row: Player) -> list[str]:
        """Return what can be done to `row`. Making members takes a permission at a closed site."""
        usual = super().buttons(request, row)
        if settings.SIGNUP != "closed" or row.is_superuser:
            return usual
        granted = row.user_permissions.contains(_making_members())
        return [*usual, "forbid_members" if granted else "allow_members"]

    def has_grant_permission(self, request: HttpRequest) -> bool:
        """Return whether the admin behind `request` may give rights."""
        return request.user.is_superuser

    @admin.action(description="Allow to add members to groups", permissions=["grant"])
    def allow_members(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        """Let `players` make members from a list while sign-up is closed."""
        return self._act(request, players, _making_members().user_set.add, "Allowed")

    @admin.action(description="Stop from adding members to groups", permissions=["grant"])
    def forbid_members(
        self, request: HttpRequest, players: QuerySet[Player]
    ) -> HttpResponse | None:
        """Take that permission from `players`."""
        return self._act(request, players, _making_members().user_set.remove, "Stopped")


@admin.register(Guest)
class GuestAdmin(People):
    """Players who have no password. Nobody can give them one, or rights, from here."""

    list_display = ["name", "rounds", "net", "may_play", "seen_at"]
    list_filter = ["is_active"]
    lookups = ("is_active__exact",)
    readonly_fields = ["name", "may_play", "date_joined", "seen_at", "rounds", "net", "games"]
    fieldsets = [(None, {"fields": ["name", "may_play", "date_joined", "seen_at"]}), People.play]

    def has_add_permission(self, request: HttpRequest) -> bool:
        """Refuse."""
        return False


def _making_members() -> Permission:
    return Permission.objects.get_by_natural_key("make_members", "tables", "group")


def _outranks(request: HttpRequest, player: Player | None) -> bool:
    """Return whether `request` may touch `player`: setting a password gives their rights."""
    return request.user.is_superuser or not (player and (player.is_staff or player.is_superuser))


def _line(sitting: Sitting) -> tuple[str, Sitting, str]:
    """Return the address of `sitting`, itself, and how it stands."""
    chips, stake = wording.money(sitting.chips), wording.money(sitting.stake)
    rounds = plural(sitting.rounds, "{n} round", "{n} rounds")
    line = f"{chips} and {stake} staked, {rounds}, {sitting.get_ending_display() or 'open'}"
    address = reverse("admin:tables_sitting_change", args=[sitting.pk])
    return address, sitting, line
